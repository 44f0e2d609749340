// Refund-server is an MCP server, on standard input and output, whose one tool is guarded.
// Small refunds are allowed, larger ones need a person, and the largest are denied.
// It holds the payment API's key, and refuses one that a caller supplies.
//
//	PAYMENTS_API_KEY=... refund-server -collector http://localhost:4318 -payments https://payments.example
//
// Without -payments it only pretends to pay, and needs no key.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/user"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolledger/toolledger/guard"
	"github.com/toolledger/toolledger/guard/guardmcp"
)

func main() {
	collector := flag.String("collector", "http://localhost:4318", "the collector's OTLP/HTTP `URL`")
	api := flag.String("payments", "", "the payment API's `URL`")
	flag.Parse()
	if err := run(*collector, payments{*api}); err != nil {
		log.Fatal(err)
	}
}

func run(collector string, api payments) error {
	// Over standard input the person at the client is the one who started this process.
	// Over HTTP leave Options.User out, and the bearer token names them.
	me, err := user.Current()
	if err != nil {
		return err
	}
	g, err := guard.New(guard.Config{
		Endpoint:  collector,
		Service:   "refund-server",
		Authorize: authorize,
		Credential: func(_ context.Context, name string) (string, error) {
			if api.url == "" {
				return "pretend-key", nil
			}
			return os.Getenv(name), nil
		},
	})
	if err != nil {
		return err
	}

	server := mcp.NewServer(&mcp.Implementation{Name: "refund-server", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "refund", Description: "Refund part or all of an order."}, api.refund)
	server.AddReceivingMiddleware(guardmcp.Middleware(g, &guardmcp.Options{
		User: func(*mcp.CallToolRequest) string { return me.Username },
	}))
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Print(err)
	}

	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	return g.Shutdown(ctx)
}
