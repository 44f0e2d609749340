module github.com/toolledger/toolledger/examples/kafka/fakebroker

go 1.27.0

require github.com/twmb/franz-go/pkg/kfake v0.0.0-20260918054303-01f206a7e32c

require (
	github.com/klauspost/compress v1.21.0 // indirect
	github.com/pierrec/lz4/v4 v4.2.1 // indirect
	github.com/twmb/franz-go v1.22.6 // indirect
	github.com/twmb/franz-go/pkg/kmsg v1.15.3 // indirect
)
