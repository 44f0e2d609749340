package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/web"
)

const tokenVariable = "TOOLLEDGER_WEB_TOKEN" //nolint:gosec // A variable's name.

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Review the ledger in a browser",
		Long: `Serve answers the reviewer's questions on a read-only web page, until Ctrl-C.

It listens on loopback only, and asks for a token. It makes and prints one,
unless you give it one in --token-file or $` + tokenVariable + `.`,
		Example: "  toolledger serve --public-key keys/signing.pub\n" +
			"  toolledger serve --listen 8080 --key keys/audit.key --trace-url 'http://localhost:16686/trace/{trace_id}'",
		Args: cobra.NoArgs,
	}
	d := deskFlags(cmd).checking().searching()
	p := pageFlags(cmd, "listen")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			// A wrong DSN is better told here than on every page.
			if _, err := desk.Calls(ctx, review.Filter{}, review.Page{Limit: 1}); err != nil {
				return err
			}
			page, err := p.start(desk)
			if err != nil {
				return err
			}
			defer page.Close()
			if !*asJSON {
				fmt.Fprintf(cmd.OutOrStdout(), "%s\nCtrl-C stops it.\n", page)
			} else if err := printJSON(cmd, page); err != nil {
				return err
			}
			<-ctx.Done()
			return nil
		})
	}
	return cmd
}

// pageSettings are the flags of the web page.
type pageSettings struct {
	cmd                          *cobra.Command
	address, tokenFile, traceURL string
}

func pageFlags(cmd *cobra.Command, addressFlag string) *pageSettings {
	p := &pageSettings{cmd: cmd}
	cmd.Flags().StringVar(&p.address, addressFlag, "", "the loopback `[host:]port` for the web page (default "+web.DefaultAddress+" or, if that is busy, a free port)")
	cmd.Flags().StringVar(&p.tokenFile, "token-file", "", "the `file` that holds the web page's token (default $"+tokenVariable+", then a random one)")
	cmd.Flags().StringVar(&p.traceURL, "trace-url", "", "link each record on the web page to this `URL`, with {trace_id} and {span_id} filled in")
	return p
}

// A runningPage is the web page as it is announced. A token that was given is never printed.
type runningPage struct {
	URL   string `json:"web"`
	Token string `json:"web_token,omitzero"`

	server *web.Server
}

func (p *pageSettings) start(desk *review.Desk) (page runningPage, err error) {
	o := web.Options{Desk: desk, Token: strings.TrimSpace(os.Getenv(tokenVariable)), Log: p.cmd.ErrOrStderr()}
	if p.tokenFile != "" {
		if o.Token, err = parseFile("token-file", p.tokenFile, web.ParseToken); err != nil {
			return page, err
		}
	}
	if o.TraceURL, err = web.ParseTraceURL(p.traceURL); err != nil {
		return page, fmt.Errorf("--trace-url: %w", err)
	}
	if page.server, err = web.Start(p.address, o); err != nil {
		return page, fmt.Errorf("web page: %w", err)
	}
	if page.URL = page.server.URL; o.Token == "" {
		page.Token = page.server.Token
	}
	return page, nil
}

func (p runningPage) Close() error { return p.server.Close() }

func (p runningPage) String() string {
	if p.Token == "" {
		return "Browse the ledger at " + p.URL + " with the token that you gave."
	}
	return "Browse the ledger at " + p.server.SignInURL()
}
