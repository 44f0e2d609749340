// Package devstack runs all of Toolledger from one folder: keys, a private
// Postgres, and a collector with a persistent queue.
package devstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/tether"
)

// collectorPatience is far more than a collector needs to finish its last commit.
const collectorPatience = 30 * time.Second

var errCollectorExited = errors.New("the collector exited: see its messages above")

// Options say where a stack keeps its data and listens.
type Options struct {
	Dir string
	// GRPC and HTTP are the addresses for OTLP, in the forms that [Resolve] takes.
	GRPC, HTTP string
	// Collector is the path of otelcol-audit.
	Collector string
	// Configs are files of collector configuration, laid over the stack's own.
	Configs []string
	// Log receives the collector's warnings and errors.
	Log io.Writer
}

// A Stack is a running Postgres and collector. Both end with this process.
type Stack struct {
	Dir string `json:"dir"`
	// GRPC and HTTP are the host and port of the OTLP receiver.
	GRPC string `json:"grpc"`
	HTTP string `json:"http"`
	// DSN is for a role that holds only audit_reader, and OwnerDSN for the superuser.
	// They name a password file, so they are safe to print and to pass as arguments.
	DSN       string `json:"dsn"`
	OwnerDSN  string `json:"owner_dsn"`
	PublicKey string `json:"public_key"`

	claim     *os.File
	postgres  *localpg.Cluster
	collector *tether.Process
}

// Start sets up whatever the folder lacks, and returns once spans are accepted.
func Start(ctx context.Context, o Options) (*Stack, error) {
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return nil, err
	}
	s := &Stack{Dir: dir}
	if err := s.start(ctx, o); err != nil {
		_ = s.Stop()
		return nil, err
	}
	return s, nil
}

func (s *Stack) start(ctx context.Context, o Options) error {
	if err := s.claimFolder(ctx); err != nil {
		return err
	}
	// The collector of a run that was killed may still hold the queue and the ports.
	queue, err := tether.Claim(ctx, filepath.Join(s.Dir, queueDir), tether.Linger)
	if err != nil {
		return err
	}
	defer queue.Close()
	if s.GRPC, err = Resolve(o.GRPC); err != nil {
		return fmt.Errorf("--grpc: %w", err)
	}
	if s.HTTP, err = Resolve(o.HTTP); err != nil {
		return fmt.Errorf("--http: %w", err)
	}
	if s.GRPC == s.HTTP {
		return errors.New("--grpc and --http need different ports")
	}
	writerDSN, err := s.startLedger(ctx)
	if err != nil {
		return err
	}
	return s.startCollector(ctx, o, writerDSN, queue)
}

// Wait returns nil when ctx ends, or an error if Postgres or the collector exits first.
func (s *Stack) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return nil
	case <-s.collector.Done():
		return errCollectorExited
	case <-s.postgres.Done():
		return fmt.Errorf("the private Postgres exited:\n%s", s.postgres.Log())
	}
}

// Stop stops the collector and then Postgres. What is still queued is stored after the next start.
func (s *Stack) Stop() error {
	var errs []error
	if s.collector != nil {
		if err := s.collector.Stop(collectorPatience); err != nil {
			errs = append(errs, fmt.Errorf("stop the collector: %w", err))
		}
	}
	if s.postgres != nil {
		errs = append(errs, s.postgres.Stop())
	}
	if s.claim != nil {
		errs = append(errs, s.claim.Close())
	}
	return errors.Join(errs...)
}
