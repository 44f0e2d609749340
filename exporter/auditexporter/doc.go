//go:generate mdatagen metadata.yaml

// Package auditexporter appends the records that the audit processor sealed to a
// hash-chained, signed, append-only log in Postgres.
package auditexporter
