package auditexporter

import (
	"errors"
	"time"

	"go.opentelemetry.io/collector/config/configstorage"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/exporter/exporterhelper"
)

// There are two modes of delivery. With sending_queue.storage, acknowledged means
// on disk, and the exporter retries for ever. Without, acknowledged means committed.

const (
	persistentQueueBytes = 1 << 30
	batchItems           = 2048
)

// Unmarshal chooses the defaults that suit the mode and the settings that are given.
func (c *Config) Unmarshal(conf *confmap.Conf) error {
	given := func(key string) bool { return conf.Get("sending_queue::"+key) != nil }
	if queue := c.Queue.Get(); queue != nil {
		if given("storage") {
			queue.WaitForResult, queue.QueueSize = false, persistentQueueBytes
			// A sender that has been answered sends its next request, which must not overtake.
			queue.NumConsumers = 1
			queue.Batch.GetOrInsertDefault()
			c.Retry.MaxInterval, c.Retry.MaxElapsedTime = 5*time.Second, 0
		}
		// A size with no sizer means what it means for every other exporter.
		if given("queue_size") {
			queue.Sizer = exporterhelper.RequestSizerTypeRequests
		}
		if given("batch::min_size") || given("batch::max_size") {
			queue.Batch.GetOrInsertDefault().Sizer = exporterhelper.RequestSizerTypeItems
		}
	}
	if err := conf.Unmarshal(c); err != nil {
		return err
	}
	if queue := c.Queue.Get(); queue != nil && queue.Batch.HasValue() && !given("batch::min_size") {
		fitMinSize(queue)
	}
	return nil
}

// fitMinSize keeps the default min_size within the limits that the user chose.
func fitMinSize(queue *exporterhelper.QueueBatchConfig) {
	batch := queue.Batch.Get()
	if batch.Sizer == exporterhelper.RequestSizerTypeItems {
		batch.MinSize = batchItems
	}
	if batch.MaxSize > 0 {
		batch.MinSize = min(batch.MinSize, batch.MaxSize)
	}
	if batch.Sizer == queue.Sizer {
		batch.MinSize = min(batch.MinSize, queue.QueueSize)
	}
}

// storage returns the extension that holds the persistent queue, or nil.
func (c *Config) storage() *configstorage.ID {
	if queue := c.Queue.Get(); queue != nil {
		return queue.StorageID.Get()
	}
	return nil
}

// checkDelivery refuses the settings under which exporterhelper drops what it has acknowledged.
func (c *Config) checkDelivery() error {
	var errs []error
	queue, persistent := c.Queue.Get(), c.storage() != nil
	forever := c.Retry.Enabled && c.Retry.MaxElapsedTime == 0
	switch {
	case persistent && !forever:
		errs = append(errs, errors.New("retry_on_failure: the persistent queue deletes what runs out of retries: leave retries enabled, with max_elapsed_time: 0"))
	case !persistent && forever:
		errs = append(errs, errors.New("retry_on_failure.max_elapsed_time is 0, but senders wait only seconds for the commit: to ride out an outage, set sending_queue.storage"))
	}
	if queue != nil && !persistent && !queue.WaitForResult {
		errs = append(errs, errors.New("sending_queue.wait_for_result is false, which acknowledges records that are only in memory: remove it, or set sending_queue.storage"))
	}
	if queue != nil && queue.Batch.HasValue() {
		if batch := queue.Batch.Get(); batch.Sizer == exporterhelper.RequestSizerTypeBytes && batch.MaxSize > 0 {
			errs = append(errs, errors.New("sending_queue.batch.max_size cannot be in bytes, as a record may be larger: remove it, or set sending_queue.batch.sizer: items"))
		}
	}
	return errors.Join(errs...)
}
