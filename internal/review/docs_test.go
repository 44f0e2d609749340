package review_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/pgtest"
)

const manual = "../../docs/reviewing.md"

func TestManualShowsRealOutput(t *testing.T) {
	var outputs []string
	for _, file := range must(txtar.ParseFile("../../cmd/toolledger/testdata/review_investigation.txtar"))(t).Files {
		outputs = append(outputs, string(file.Data))
	}
	shown := regexp.MustCompile("(?s)```console\n\\$ [^\n]*\n(.*?)```").FindAllSubmatch(must(os.ReadFile(manual))(t), -1)
	require.NotEmpty(t, shown)
	for _, m := range shown {
		assert.Contains(t, outputs, string(m[1]))
	}
}

func TestGrafanaQueries(t *testing.T) {
	l, _ := storyDesk(t)
	conn := must(pgx.Connect(t.Context(), pgtest.Login(t, l.DSN, ledger.ReaderRole)+"&jit=off"))(t)
	defer conn.Close(t.Context())
	const from, to = "'2027-01-02T09:00:05Z'", "'2027-01-02T11:00:01Z'"
	macros := strings.NewReplacer("$__timeFrom()", from, "$__timeTo()", to, "${thread:sqlstring}", "'refund-4711'")
	timeFilter := regexp.MustCompile(`\$__timeFilter\((\w+)\)`)

	var rows []int64
	for _, m := range regexp.MustCompile("(?s)```sql\n(--.*?)```").FindAllStringSubmatch(string(must(os.ReadFile(manual))(t)), -1) {
		query := timeFilter.ReplaceAllString(macros.Replace(m[1]), "$1 BETWEEN "+from+" AND "+to)
		rows = append(rows, must(conn.Exec(t.Context(), query))(t).RowsAffected())
	}
	assert.Equal(t, []int64{5, 1, 3, 4}, rows)
}
