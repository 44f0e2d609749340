package main

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"flag"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"filippo.io/age"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/toolledger/toolledger/internal/keyfiles"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

var update = flag.Bool("update", false, "rewrite the expected output in the transcripts")

type withPostgres struct{ *testing.M }

func (m withPostgres) Run() int { return pgtest.Run(m.M) }

func TestMain(m *testing.M) {
	testscript.Main(withPostgres{m}, map[string]func(){"toolledger": main})
}

// TestScripts runs the transcripts in testdata. Beside testscript's own commands they have:
//
//	database          an empty database, in $ADMIN_DSN and $TOOLLEDGER_DSN
//	ledger            a ledger with its keys in keys/: $TOOLLEDGER_DSN is a reader's, and
//	                  there are $ADMIN_DSN, $WRITER_DSN and $ERASER_DSN
//	append WHAT...    adds records to it: "story", "hostile" (whose text is in $HOSTILE), "original" (one
//	                  call, $ORIGINAL_ID, encrypted for keys/originals.key), "digested" (one call, $DIGESTED_ID,
//	                  with keyed digests), or a number of plain calls
//	sql STATEMENTS    runs them as a superuser
//	exits N PROGRAM…  is exec for a program that must exit with N
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values[sceneKey{}] = &scene{tb: env.T().(testing.TB)}
			// The race detector would wait a second at each exit.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"database": onScene((*scene).database),
			"ledger":   onScene((*scene).newLedger),
			"append":   onScene((*scene).append),
			"sql":      onScene((*scene).sql),
			"exits":    onScene((*scene).exits),
		},
	})
}

// A scene is one script's ledger.
type scene struct {
	tb     testing.TB
	ledger *ledgertest.Ledger
	calls  int
}

type sceneKey struct{}

func onScene(command func(*scene, *testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		command(ts.Value(sceneKey{}).(*scene), ts, args)
	}
}

func (s *scene) database(ts *testscript.TestScript, _ []string) {
	dsn := pgtest.DSN(s.tb)
	ts.Setenv("ADMIN_DSN", dsn)
	ts.Setenv("TOOLLEDGER_DSN", dsn)
}

func (s *scene) newLedger(ts *testscript.TestScript, _ []string) {
	s.ledger = ledgertest.New(s.tb)
	ts.Setenv("ADMIN_DSN", s.ledger.DSN)
	for name, role := range map[string]string{"TOOLLEDGER_DSN": ledger.ReaderRole, "WRITER_DSN": ledger.WriterRole, "ERASER_DSN": ledger.EraserRole} {
		ts.Setenv(name, pgtest.Login(s.tb, s.ledger.DSN, role))
	}
	ts.Check(os.MkdirAll(ts.MkAbs("keys"), 0o700))
	for name, text := range map[string]string{
		keyfiles.Audit: s.ledger.KeyText, keyfiles.Signing: s.ledger.SigningKeyText, keyfiles.Public: s.ledger.SigningKey.Public.String(),
	} {
		ts.Check(os.WriteFile(ts.MkAbs("keys/"+name), []byte(text+"\n"), 0o600))
	}
}

func (s *scene) append(ts *testscript.TestScript, args []string) {
	for _, what := range args {
		switch what {
		case "story":
			s.ledger.Append(s.tb, reviewtest.Story(s.tb, s.ledger.Key)...)
		case "hostile":
			s.ledger.Append(s.tb, reviewtest.HostileThread(s.tb, s.ledger.Key)...)
			ts.Setenv("HOSTILE", reviewtest.Hostile)
		case "original":
			s.appendOriginal(ts)
		case "digested":
			s.appendDigested(ts)
		default:
			n, err := strconv.Atoi(what)
			ts.Check(err)
			s.ledger.Append(s.tb, ledgertest.Calls(s.tb, s.calls, s.calls+n)...)
			s.calls += n
		}
	}
}

func (s *scene) appendOriginal(ts *testscript.TestScript) {
	var identity *age.HybridIdentity
	for _, name := range []string{"stranger", "originals"} {
		var err error
		identity, err = age.GenerateHybridIdentity()
		ts.Check(err)
		// As Windows would save it.
		ts.Check(os.WriteFile(ts.MkAbs("keys/"+name+".key"), []byte("\uFEFF# a comment\r\n\r\n"+identity.String()+" \r\n"), 0o600))
	}
	var file bytes.Buffer
	w, err := age.Encrypt(&file, identity.Recipient())
	ts.Check(err)
	ts.Check(errors.Join(json.MarshalWrite(w, record.Original{Arguments: `{"to":"` + reviewtest.Customer + `"}`}), w.Close()))
	r, content := ledgertest.Call(s.calls, "t")
	item := ledgertest.Item(s.tb, r, content)
	item.Original = file.Bytes()
	s.ledger.Append(s.tb, item)
	s.calls++
	ts.Setenv("ORIGINAL_ID", r.ID.String())
}

func (s *scene) appendDigested(ts *testscript.TestScript) {
	key := s.ledger.Key
	r, content := ledgertest.Call(s.calls, "t")
	r.Key, r.Arguments, r.Result = key.ID(), key.Digest(record.SumOf(`{"order":7,"state":"open"}`)), key.Digest(record.SumAs(record.Partial, "ship…"))
	s.ledger.Append(s.tb, ledgertest.Item(s.tb, r, content))
	s.calls++
	ts.Setenv("DIGESTED_ID", r.ID.String())
}

func (s *scene) sql(ts *testscript.TestScript, statements []string) {
	for _, statement := range statements {
		ts.Check(localpg.Exec(s.tb.Context(), ts.Getenv("ADMIN_DSN"), statement))
	}
}

func (*scene) exits(ts *testscript.TestScript, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}
