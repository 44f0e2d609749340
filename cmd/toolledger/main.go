// Command toolledger sets up, verifies and queries a ledger of AI agents' tool calls.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/display"
)

// version is set by the linker in a release archive.
var version string

// An exitCode ends a command that has already said why. Any other error exits with exitFailed.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit status ", int(c)) }

const (
	// exitFound means that the command did its work and found something wrong.
	exitFound exitCode = 1
	// exitFailed means that it could not do its work.
	exitFailed exitCode = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(int(code))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) exitCode {
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return code
	}
	fmt.Fprintln(stderr, "toolledger: error:", display.Text(err.Error()))
	return exitFailed
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "toolledger",
		Short:         "Set up, verify and query a ledger of AI agents' tool calls",
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w: see `%s --help`", err, cmd.CommandPath())
	})
	addGroup(root, "Set up and operate",
		devCommand(),
		keygenCommand(),
		initCommand(),
		checkpointCommand(),
		eraseCommand(),
		rotateCommand(),
		epochCommand(),
	)
	addGroup(root, "Review",
		callsCommand(),
		showCommand(),
		timelineCommand(),
		summaryCommand(),
		incidentsCommand(),
		approverCommand(),
		traceCommand(),
		serveCommand(),
		mcpCommand(),
	)
	addGroup(root, "Prove",
		verifyCommand(),
		exportCommand(),
		importCommand(),
		proveCommand(),
		matchCommand(),
	)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
