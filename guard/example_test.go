package guard_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/toolledger/toolledger/guard"
)

func Example() {
	collector := pretendCollector()
	defer collector.Close()

	g, err := guard.New(guard.Config{Endpoint: collector.URL, Service: "billing"})
	if err != nil {
		panic(err)
	}
	lookup := guard.Tool{Run: func(context.Context, []byte) ([]byte, error) {
		return []byte(`{"state":"shipped"}`), nil
	}}
	result, err := g.Do(context.Background(), lookup, guard.Call{Tool: "lookup", Arguments: []byte(`{"order":"A-17"}`)})
	fmt.Println(string(result), err)
	// Output: {"state":"shipped"} <nil>
}

func ExampleGuard_Resume() {
	collector := pretendCollector()
	defer collector.Close()

	g, err := guard.New(guard.Config{
		Endpoint:  collector.URL,
		Service:   "billing",
		Authorize: func(context.Context, guard.Call) guard.Verdict { return guard.Verdict{Decision: guard.Ask} },
	})
	if err != nil {
		panic(err)
	}
	ctx := context.Background()
	refund := guard.Tool{Run: func(context.Context, []byte) ([]byte, error) { return []byte("refunded"), nil }}
	call := guard.Call{Tool: "refund", Arguments: []byte(`{"order":"A-17","cents":12000}`)}

	_, err = g.Do(ctx, refund, call)
	if pending, ok := errors.AsType[*guard.PendingError](err); ok {
		fmt.Println(pending.Summary)
		answer := guard.Answer{Nonce: pending.Nonce, Decision: guard.Approve, Approver: "approver@example.com", Channel: "web"}

		result, _ := g.Resume(ctx, refund, call, answer)
		fmt.Println(string(result))

		_, err = g.Resume(ctx, refund, call, answer)
		fmt.Println(err)
	}
	// Output:
	// Run "refund" with {
	// 	"order": "A-17",
	// 	"cents": 12000
	// }
	// refunded
	// the approval is unknown or was already used
}

func ExampleCredential() {
	collector := pretendCollector()
	defer collector.Close()

	g, err := guard.New(guard.Config{
		Endpoint: collector.URL,
		Service:  "billing",
		Authorize: func(context.Context, guard.Call) guard.Verdict {
			return guard.Verdict{Decision: guard.Allow, Credential: "payments"}
		},
		Credential: func(_ context.Context, name string) (string, error) { return "the-key-for-" + name, nil },
	})
	if err != nil {
		panic(err)
	}
	careless := guard.Tool{Run: func(ctx context.Context, _ []byte) ([]byte, error) {
		return nil, fmt.Errorf("%s was refused", guard.Credential(ctx))
	}}
	_, err = g.Do(context.Background(), careless, guard.Call{Tool: "refund"})
	fmt.Println(err)
	// Output: [credential] was refused
}

// pretendCollector acknowledges everything. Use otelcol-audit or `toolledger dev` instead.
func pretendCollector() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/x-protobuf")
	}))
}
