package guard_test

import (
	"encoding/json/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const vectorFile = "../testdata/approvals/digests.json"

// The guard, and the manual's Python and TypeScript, all give the published digests.
func TestDigestVectors(t *testing.T) {
	data, err := os.ReadFile(vectorFile)
	require.NoError(t, err)
	var vectors []map[string]string
	require.NoError(t, json.Unmarshal(data, &vectors))
	require.NotEmpty(t, vectors)

	r := newRig(t, asking())
	var want []string
	for _, v := range vectors {
		r.hold(t, refund(v["arguments"]))
		assert.Equal(t, v["sha256"], r.last()["audit.approval.args_sha256"], v["name"])
		want = append(want, v["sha256"])
	}

	python := snippet(t, "python") + `
for v in json.load(open("` + vectorFile + `", encoding="utf-8")): print(digest(json.loads(v["arguments"])))`
	typescript := snippet(t, "ts") + `
import { readFileSync } from "node:fs";
for (const v of JSON.parse(readFileSync("` + vectorFile + `", "utf8"))) console.log(digest(JSON.parse(v.arguments)));`
	for _, cmd := range []*exec.Cmd{exec.Command("python3", "-c", python), exec.Command("node", "--input-type=module-typescript", "-e", typescript)} {
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s: %s", cmd.Path, out)
		assert.Equal(t, want, strings.Fields(string(out)), cmd.Path)
	}
}

// snippet returns the manual's first block of code in a language.
func snippet(t *testing.T, language string) string {
	page, err := os.ReadFile("../docs/approvals.md")
	require.NoError(t, err)
	_, rest, found := strings.Cut(string(page), "```"+language+"\n")
	require.True(t, found)
	code, _, _ := strings.Cut(rest, "```")
	return code
}
