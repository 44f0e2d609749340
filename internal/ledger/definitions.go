package ledger

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The roles, to be granted to login roles.
const (
	WriterRole = "audit_writer"
	ReaderRole = "audit_reader"
	EraserRole = "audit_eraser"
)

var roles = []string{WriterRole, ReaderRole, EraserRole}

// A table lists what its trigger refuses and what each role may do.
type table struct {
	name    string
	refuses []string
	grants  map[string]string
}

var tables = []table{
	{"migrations", nil, map[string]string{ReaderRole: "SELECT", EraserRole: "SELECT"}},
	{"heads", []string{"DELETE", "TRUNCATE"}, map[string]string{ReaderRole: "SELECT", WriterRole: "SELECT,UPDATE", EraserRole: "SELECT,UPDATE"}},
	{"records", []string{"DELETE", "UPDATE", "TRUNCATE"}, map[string]string{ReaderRole: "SELECT", WriterRole: "INSERT,SELECT", EraserRole: "INSERT,SELECT"}},
	{"contents", []string{"DELETE", "UPDATE", "TRUNCATE"}, map[string]string{ReaderRole: "SELECT", WriterRole: "INSERT", EraserRole: "DELETE,SELECT"}},
}

var viewGrants = map[string]string{ReaderRole: "SELECT", EraserRole: "SELECT"}

// A function is one that the definitions create. Postgres keeps a function's source
// verbatim but rewrites a view's, differently in each version. So each view only
// selects from a function, and both can be checked anywhere.
type function struct {
	name string
	// parameters are the names of its arguments and then of its result's columns.
	parameters []string
	source     string
}

// A view selects everything from the named function.
type view struct{ name, function string }

// defined is not parsed at start, since most commands never need it.
var defined = sync.OnceValues(func() ([]function, []view) { return parseDefinitions(definitions) })

func parseDefinitions(sql string) (functions []function, views []view) {
	var (
		createFunction = regexp.MustCompile(`(?s)CREATE FUNCTION \{schema\}\.(\w+)(\(.*?)\$\$(.*?)\$\$`)
		createView     = regexp.MustCompile(`CREATE VIEW \{schema\}\.(\w+) AS SELECT \* FROM \{schema\}\.(\w+)\(\);`)
		comment        = regexp.MustCompile(`--.*`)
		parameter      = regexp.MustCompile(`[(,]\s*"?([a-z_]\w*)"?\s+\w`)
	)
	for _, m := range createFunction.FindAllStringSubmatch(sql, -1) {
		f := function{name: m[1], source: m[3]}
		for _, p := range parameter.FindAllStringSubmatch(comment.ReplaceAllString(m[2], ""), -1) {
			f.parameters = append(f.parameters, p[1])
		}
		functions = append(functions, f)
	}
	for _, m := range createView.FindAllStringSubmatch(sql, -1) {
		views = append(views, view{m[1], m[2]})
	}
	return functions, views
}

// relations returns the tables and the views.
func relations() []table {
	_, views := defined()
	all := slices.Clone(tables)
	for _, v := range views {
		all = append(all, table{name: v.name, grants: viewGrants})
	}
	return all
}

// createRoles leaves alone the roles that exist, so that init then needs no CREATEROLE.
// Roles belong to the cluster: an init in another database may get there first.
func createRoles() string {
	var b strings.Builder
	for _, role := range roles {
		fmt.Fprintf(&b, `DO $$ BEGIN IF to_regrole('%[1]s') IS NULL THEN CREATE ROLE %[1]s NOLOGIN; END IF;
			EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL; END $$;`, role)
	}
	return b.String()
}

func dropDefinitions() string {
	functions, views := defined()
	var b strings.Builder
	for _, t := range tables {
		fmt.Fprintf(&b, "DROP TRIGGER IF EXISTS append_only ON {schema}.%s;\n", t.name)
	}
	for _, v := range slices.Backward(views) {
		fmt.Fprintf(&b, "DROP VIEW IF EXISTS {schema}.%s;\n", v.name)
	}
	for _, f := range slices.Backward(functions) {
		fmt.Fprintf(&b, "DROP FUNCTION IF EXISTS {schema}.%s;\n", f.name)
	}
	return b.String()
}

// createTriggers uses ENABLE ALWAYS, since session_replication_role skips ordinary triggers.
func createTriggers() string {
	var b strings.Builder
	for _, t := range tables {
		if t.refuses != nil {
			fmt.Fprintf(&b, "\n%s;\nALTER TABLE {schema}.%s ENABLE ALWAYS TRIGGER append_only;", t.trigger(), t.name)
		}
	}
	return b.String()
}

// trigger is worded as pg_get_triggerdef words it.
func (t table) trigger() string {
	return fmt.Sprintf("CREATE TRIGGER append_only BEFORE %s ON {schema}.%s FOR EACH STATEMENT EXECUTE FUNCTION {schema}.refuse_change()",
		strings.Join(t.refuses, " OR "), t.name)
}

// resetGrants first revokes everything but the owner's, which includes what default privileges gave.
func resetGrants() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\nGRANT USAGE ON SCHEMA {schema} TO %s;", strings.Join(roles, ", "))
	for _, t := range relations() {
		fmt.Fprintf(&b, `
			DO $$ DECLARE who text; BEGIN
				FOR who IN SELECT DISTINCT grantee FROM (%[1]s) g WHERE relation = '{schema}.%[2]s'::regclass LOOP
					EXECUTE 'REVOKE ALL ON {schema}.%[2]s FROM ' || who || ' CASCADE';
				END LOOP;
			END $$;`, grantsQuery, t.name)
		for role, privileges := range t.grants {
			fmt.Fprintf(&b, "GRANT %s ON {schema}.%s TO %s;", privileges, t.name, role)
		}
	}
	return b.String()
}
