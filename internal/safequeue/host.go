// Package safequeue keeps exporterhelper's persistent queue from losing what it
// has accepted.
//
// That queue skips an item if its storage fails while the item is dispatched, as
// on a full disk. At start it deletes the items that were in flight, and only
// then puts them back. This package stands between the queue and its storage, and
// lets the storage pass only through states in which every accepted item is still
// there. The price is that an item may be delivered twice after a crash.
package safequeue

import (
	"context"
	"errors"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/extension/xextension/storage"
)

// Start starts an exporterhelper exporter, with its storage guarded if it uses any.
func Start(ctx context.Context, exporter component.Component, host component.Host) error {
	guarded := &guardedHost{Host: host}
	err := exporter.Start(ctx, guarded)
	for _, c := range guarded.clients {
		err = errors.Join(err, c.started())
	}
	return err
}

type guardedHost struct {
	component.Host
	clients []*client
}

func (h *guardedHost) GetExtensions() map[component.ID]component.Component {
	extensions := map[component.ID]component.Component{}
	for id, extension := range h.Host.GetExtensions() {
		if s, ok := extension.(storage.Extension); ok {
			extension = guardedExtension{s, h}
		}
		extensions[id] = extension
	}
	return extensions
}

type guardedExtension struct {
	storage.Extension
	host *guardedHost
}

func (e guardedExtension) GetClient(ctx context.Context, kind component.Kind, id component.ID, name string) (storage.Client, error) {
	disk, err := e.Extension.GetClient(ctx, kind, id, name)
	if err != nil {
		return nil, err
	}
	c := &client{store: pieceStore{disk}, held: map[string]*storage.Operation{}, starting: true}
	e.host.clients = append(e.host.clients, c)
	return c, nil
}
