//go:generate mdatagen metadata.yaml

// Package auditprocessor redacts spans and log records, derives an audit record from
// each tool call among them, and seals the records onto their carriers for the audit exporter.
package auditprocessor
