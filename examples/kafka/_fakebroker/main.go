// Command fakebroker serves the example's two topics from memory, on a loopback port.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/twmb/franz-go/pkg/kfake"
)

const partitions = 6

func main() {
	port := flag.Int("port", 9092, "the port to listen on")
	flag.Parse()
	cluster, err := kfake.NewCluster(
		kfake.Ports(*port),
		kfake.SeedTopics(partitions, "audit_spans", "audit_logs"),
		kfake.BrokerConfigs(map[string]string{"message.max.bytes": "67108864"}),
	)
	if err != nil {
		log.Fatal(err)
	}
	defer cluster.Close()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	<-ctx.Done()
}
