package derive

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json/v2"
	"math"
	"strings"
	"time"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

func (d *Deriver) setApproval(a *record.Approval, raw *dialect.Approval) {
	a.Basis = raw.Basis
	a.Arguments, a.Edited = d.approvedDigest(raw.ArgsSHA256), d.approvedDigest(raw.EditedArgsSHA256)
	if raw.Nonce != "" {
		a.Nonce = d.Key.Digest(record.SumAs(record.Verbatim, raw.Nonce))
	}
	if raw.ExpiresAt != "" {
		// RFC 3339 allows a space and lower case, which package time does not.
		text := strings.Replace(strings.ToUpper(strings.TrimSpace(raw.ExpiresAt)), " ", "T", 1)
		t, _ := time.Parse(time.RFC3339, text) // the zero time is flagged
		a.Expires = d.expiry(t)
	}
}

// approvedDigest turns a sender's plain hash into the digest that the same arguments would get.
func (d *Deriver) approvedDigest(text string) record.Digest {
	if text == "" {
		return ""
	}
	sum, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "sha256:"))
	if err != nil || len(sum) != sha256.Size {
		d.flag(record.FlagInvalidValue)
		return ""
	}
	return d.Key.Digest(record.Sum{Form: record.Canonical, SHA256: [sha256.Size]byte(sum)})
}

func (d *Deriver) setOnBehalfOf(b *record.OnBehalfOf, token string) {
	words := strings.Fields(token)
	if len(words) == 0 {
		return
	}
	token = words[len(words)-1] // without a scheme such as Bearer
	b.Token = d.Key.Digest(record.SumAs(record.Verbatim, token))

	var claims struct {
		Subject string   `json:"sub"`
		Expires *float64 `json:"exp"`
	}
	_, rest, _ := strings.Cut(token, ".")
	encoded, _, _ := strings.Cut(rest, ".")
	payload, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil || json.Unmarshal(payload, &claims) != nil {
		d.flag(record.FlagInvalidValue)
		return
	}
	b.Subject = d.name(subject, claims.Subject)
	if claims.Expires != nil {
		b.Expires = d.expiry(time.Unix(int64(math.Max(-maxExact, math.Min(*claims.Expires, maxExact))), 0))
	}
}

// flagMismatches flags each call whose arguments differ from those of its approval on
// the same carrier: its own, or else the last among the decisions on that call.
func flagMismatches(made []Derived) {
	type call struct{ tool, id string }
	decided := make(map[call]record.Digest)
	for i := range made {
		// A later decision that names no arguments leaves the binding, unless it changed them.
		if r := &made[i].Record; r.Kind == record.KindDecision && (approved(r) != "" || r.Decision == record.Edit) {
			decided[call{r.Tool, r.CallID}] = approved(r)
		}
	}
	for i := range made {
		r := &made[i].Record
		if r.Kind != record.KindCall && r.Kind != record.KindStarted {
			continue
		}
		if r.Arguments.Differs(cmp.Or(approved(r), decided[call{r.Tool, r.CallID}])) {
			r.Flags = append(r.Flags, record.FlagArgsMismatch)
		}
	}
}

// approved returns the digest of the arguments that r lets run, if it says.
func approved(r *record.Record) record.Digest {
	switch r.Decision {
	case record.Edit:
		return r.Approval.Edited
	case record.Deny, record.Reject, record.Respond, record.Pending:
		return ""
	default:
		return cmp.Or(r.Approval.Edited, r.Approval.Arguments)
	}
}
