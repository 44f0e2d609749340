package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/mcpserver"
	"github.com/toolledger/toolledger/internal/review"
)

func mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Answer a reviewer's own assistant, as an MCP server on standard input and output",
		Long: `Mcp offers the reviewer's questions as read-only tools. Their results hold no
arguments, results or other free text. Verifying needs --public-key.

Never give it to an agent that the ledger audits: that agent would learn what
was recorded of it, and what went unnoticed.`,
		Example: "  toolledger mcp --dsn postgres://reviewer@db/ledger --public-key keys/signing.pub",
		Args:    cobra.NoArgs,
	}
	d := deskFlags(cmd).checking()
	cmd.RunE = func(*cobra.Command, []string) error {
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			err := mcpserver.New(*desk, buildVersion()).Run(ctx, &mcp.StdioTransport{})
			if ctx.Err() != nil {
				return nil // a signal is one of the ways in which a client ends its server
			}
			return err
		})
	}
	return cmd
}
