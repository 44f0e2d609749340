// Package evidence tests what docs/evidence.md and docs/format.md promise to outsiders:
// the built programs against a real witness, another verifier, and released data.
package evidence
