package evidence

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
)

// requireBoth has toolledger and the example verifier judge a file alike.
func requireBoth(t *testing.T, l *e2e.Ledger, code int, file, key string, checkpoints ...string) {
	t.Helper()
	node := exec.Command("node", append([]string{e2e.Path(t, "examples/verifier/verify.mjs"), file, key}, checkpoints...)...)
	node.Dir = l.Dir
	args := []string{"verify", file, "--public-key", key}
	for _, c := range checkpoints {
		args = append(args, "--checkpoint", c)
	}
	for who, result := range map[string]e2e.Result{"node": e2e.Run(t, node), "toolledger": l.Toolledger(t, args...)} {
		require.Equal(t, code, result.Code, "%s on %s: %s%s", who, file, result.Stdout, result.Stderr)
		assert.Equal(t, code == 0, strings.HasPrefix(result.Stdout, "verified"))
	}
}

func TestExampleVerifier(t *testing.T) {
	t.Parallel()
	const key = "keys/signing.pub"
	l := newHistory(t)
	for _, file := range historyFiles {
		requireBoth(t, l, 0, file, key, "latest.checkpoint", "lost.checkpoint")
	}
	requireBoth(t, l, 0, "export.jsonl", "keys/2/signing.pub", "latest.checkpoint")
	windows := "\uFEFF" + strings.ReplaceAll(readFile(t, l.Dir, "export.jsonl"), "\n", "\r\n\r\n")
	requireBoth(t, l, 0, writeFile(t, l.Dir, "windows.jsonl", windows), key)

	for name, change := range map[string]struct{ file, pattern, with string }{
		"a record":               {"export.jsonl", `"tool":"refund"`, `"tool":"refuse"`},
		"an entry":               {"export.jsonl", `"recorded_at":"2`, `"recorded_at":"1`},
		"content":                {"export.jsonl", `"refunded"`, `"refused"`},
		"an original":            {"export.jsonl", `"original":"Y`, `"original":"Z`},
		"content removed":        {"export.jsonl", `,"content":\{[^}]*\}`, ``},
		"an original removed":    {"export.jsonl", `,"original":"[^"]*"`, ``},
		"a member added":         {"export.jsonl", `"salt":`, `"note":"approved","salt":`},
		"a member repeated":      {"export.jsonl", `"result":"refunded"`, `"result":"refused","result":"refunded"`},
		"an entry removed":       {"export.jsonl", `.*"tool":"search".*\n`, ``},
		"the tail cut":           {"export.jsonl", `.*\n\z`, ``},
		"entries swapped":        {"export.jsonl", `(\{"entry".*\n)(\{"entry".*\n)`, `$2$1`},
		"a log removed":          {"export.jsonl", `.*"log":"east".*\n(\{"entry".*\n)*`, ``},
		"the handovers removed":  {"export.jsonl", `,"handovers":\[[^]]*\]`, ``},
		"the head":               {"export.jsonl", `east main`, `main`},
		"a hole in a thread":     {"thread.jsonl", `.*"kind":"decision".*\n`, ``},
		"the erasure removed":    {"erased.jsonl", `.*"kind":"erasure".*\n`, ``},
		"a proof shortened":      {"receipt.jsonl", `"proof":\["\w+",`, `"proof":[`},
		"a receipt of no record": {"receipt.jsonl", `\{"entry".*\n`, ``},
	} {
		t.Run(name, func(t *testing.T) {
			changed := regexp.MustCompile(change.pattern).ReplaceAllString(readFile(t, l.Dir, change.file), change.with)
			requireBoth(t, l, 1, writeFile(t, t.TempDir(), "changed.jsonl", changed), key)
		})
	}

	run(t, l, "keygen --dir stranger --name", ledgerName(t, l)).OK(t)
	requireBoth(t, l, 1, "export.jsonl", "stranger/signing.pub")

	restore := backUp(t, l)
	run(t, l, "erase --thread kept --reason one --signing-key keys/2/signing.key --confirm").OK(t)
	save(t, l, "later.checkpoint", "checkpoint --signing-key keys/2/signing.key")
	requireBoth(t, l, 1, "export.jsonl", key, "later.checkpoint")
	restore()
	run(t, l, "erase --thread kept --reason another --signing-key keys/2/signing.key --confirm").OK(t)
	save(t, l, "fork.jsonl", "export")
	requireBoth(t, l, 0, "fork.jsonl", key, "latest.checkpoint")
	requireBoth(t, l, 1, "fork.jsonl", key, "later.checkpoint")
}
