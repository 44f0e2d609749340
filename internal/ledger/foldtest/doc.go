// Package foldtest tests the views audit.calls and audit.incidents, from telemetry
// through the real processor and exporter to a real Postgres.
package foldtest
