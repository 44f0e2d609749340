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
	strict     bool
}

// An aggregate has nothing but the named function for its steps.
type aggregate struct{ name, step string }

// A view selects everything from the named function.
type view struct{ name, function string }

// defined is not parsed at start, since most commands never need it.
var defined = sync.OnceValue(func() objects { return parseDefinitions(definitions) })

type objects struct {
	functions  []function
	aggregates []aggregate
	views      []view
}

func parseDefinitions(sql string) (o objects) {
	var (
		createFunction  = regexp.MustCompile(`CREATE FUNCTION \{schema\}\.(\w+)`)
		createAggregate = regexp.MustCompile(`CREATE AGGREGATE \{schema\}\.(\w+)\(anyelement\) \(SFUNC = \{schema\}\.(\w+), STYPE = anyelement\);`)
		createView      = regexp.MustCompile(`CREATE VIEW \{schema\}\.(\w+) AS SELECT \* FROM \{schema\}\.(\w+)\(\);`)
		parameter       = regexp.MustCompile(`[(,]\s*"?([a-z_]\w*)"?\s+\w`)
	)
	// Headings and bodies take turns.
	parts := strings.Split(sql, "$$")
	for i := 1; i < len(parts); i += 2 {
		at := createFunction.FindStringSubmatchIndex(parts[i-1])
		name, signature := parts[i-1][at[2]:at[3]], parts[i-1][at[3]:]
		f := function{name: name, source: parts[i], strict: strings.Contains(signature, " STRICT ")}
		for _, p := range parameter.FindAllStringSubmatch(signature, -1) {
			f.parameters = append(f.parameters, p[1])
		}
		o.functions = append(o.functions, f)
	}
	for _, m := range createAggregate.FindAllStringSubmatch(sql, -1) {
		o.aggregates = append(o.aggregates, aggregate{m[1], m[2]})
	}
	for _, m := range createView.FindAllStringSubmatch(sql, -1) {
		o.views = append(o.views, view{m[1], m[2]})
	}
	return o
}

// relations returns the tables and the views.
func relations() []table {
	all := slices.Clone(tables)
	for _, v := range defined().views {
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
	var b strings.Builder
	for _, t := range tables {
		fmt.Fprintf(&b, "DROP TRIGGER IF EXISTS append_only ON {schema}.%s;\n", t.name)
	}
	for _, v := range slices.Backward(defined().views) {
		fmt.Fprintf(&b, "DROP VIEW IF EXISTS {schema}.%s;\n", v.name)
	}
	for _, a := range defined().aggregates {
		fmt.Fprintf(&b, "DROP AGGREGATE IF EXISTS {schema}.%s(anyelement);\n", a.name)
	}
	for _, f := range slices.Backward(defined().functions) {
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
