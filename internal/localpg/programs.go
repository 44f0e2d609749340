package localpg

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// BinEnv names the variable that, when set, is the only folder searched for
// initdb and postgres.
const BinEnv = "TOOLLEDGER_PG_BIN"

// ToolsBin is where `make` installs Postgres, relative to the repository.
const ToolsBin = ".tools/postgres/bin"

const oldestMajor = 15

var packagedPlaces = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
}

var majorVersion = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// findPrograms returns the first folder with a server of the given major
// version, or of any supported one if major is 0.
func findPrograms(ctx context.Context, major int) (string, error) {
	for _, dir := range candidates() {
		initdb, err := filepath.EvalSymlinks(filepath.Join(dir, "initdb"))
		if err != nil {
			continue
		}
		dir = filepath.Dir(initdb)
		if found := majorOf(ctx, dir); found >= oldestMajor && (major == 0 || major == found) {
			return filepath.Abs(dir)
		}
	}
	want := fmt.Sprintf("Postgres %d or later", oldestMajor)
	if major != 0 {
		want = fmt.Sprintf("Postgres %d, which wrote this folder's data", major)
	}
	if dir := os.Getenv(BinEnv); dir != "" {
		return "", fmt.Errorf("%s=%s does not hold initdb and postgres of %s", BinEnv, dir, want)
	}
	return "", fmt.Errorf("found no server programs of %s: install them (apt install postgresql, "+
		"brew install postgresql@18), or set %s to the folder that holds initdb", want, BinEnv)
}

func candidates() []string {
	if dir := os.Getenv(BinEnv); dir != "" {
		return []string{dir}
	}
	var dirs []string
	if initdb, err := exec.LookPath("initdb"); err == nil {
		dirs = append(dirs, filepath.Dir(initdb))
	}
	for _, pattern := range packagedPlaces {
		matches, _ := filepath.Glob(pattern)
		slices.Reverse(matches)
		dirs = append(dirs, matches...)
	}
	// Only a program in a repository's bin/ trusts the folder above it.
	if self, err := os.Executable(); err == nil && filepath.Base(filepath.Dir(self)) == "bin" {
		dirs = append(dirs, filepath.Join(filepath.Dir(self), "..", ToolsBin))
	}
	return dirs
}

// majorOf returns 0 where dir has no server that runs.
func majorOf(ctx context.Context, dir string) int {
	out, _ := exec.CommandContext(ctx, filepath.Join(dir, "postgres"), "--version").Output()
	match := majorVersion.FindSubmatch(out)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(string(match[1]))
	return major
}
