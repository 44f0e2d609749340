package guardmcp_test

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolledger/toolledger/guard"
	"github.com/toolledger/toolledger/guard/guardmcp"
)

// This records every call of every tool before it runs.
// See examples/refund-server for a policy, approvals and a credential.
func ExampleMiddleware() {
	g, err := guard.New(guard.Config{Endpoint: "http://localhost:4318", Service: "billing"})
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "billing"}, nil)
	server.AddReceivingMiddleware(guardmcp.Middleware(g, nil))
	log.Print(server.Run(context.Background(), &mcp.StdioTransport{}))
}
