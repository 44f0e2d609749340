package ledger

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A catalog maps each of the ledger's database objects to a description that is
// the same on every Postgres version, on replicas, and after a dump and restore.
type catalog map[string]string

// grantsQuery lists the grants on relations and on their columns, less the owner's.
const grantsQuery = `
	SELECT c.oid AS relation, CASE g.grantee WHEN 0 THEN 'PUBLIC' ELSE g.grantee::regrole::text END AS grantee,
		g.privilege_type || acl.scope || CASE WHEN g.is_grantable THEN '*' ELSE '' END AS privilege
	FROM pg_class c,
		LATERAL (SELECT c.relacl, '' AS scope UNION ALL SELECT attacl, '(' || attname || ')' FROM pg_attribute WHERE attrelid = c.oid AND attacl IS NOT NULL) acl,
		aclexplode(acl.relacl) g
	WHERE g.grantee <> c.relowner`

// catalogQuery takes the schema and the names of the relations and of the functions.
// Other objects in the schema, and indexes, are the operator's business.
const catalogQuery = `
	WITH ours AS (
		SELECT c.* FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = $1 AND relname = ANY($2::text[])
	)
	SELECT 'table ' || relname, concat_ws(' ', relkind, relpersistence, relrowsecurity,
		EXISTS (SELECT FROM pg_inherits WHERE c.oid IN (inhrelid, inhparent)), EXISTS (SELECT FROM pg_rewrite WHERE ev_class = c.oid))
	FROM ours c WHERE relkind <> 'v'
	UNION ALL
	SELECT 'column ' || relname || '.' || attname, concat_ws(' ', format_type(atttypid, atttypmod),
		(SELECT 'nondeterministic' FROM pg_collation WHERE oid = attcollation AND NOT collisdeterministic))
	FROM ours c JOIN pg_attribute ON attrelid = c.oid
	WHERE (relname <> 'migrations' OR attname = 'version') AND relkind <> 'v' AND attnum > 0 AND NOT attisdropped
	UNION ALL
	SELECT 'view ' || relname, pg_get_viewdef(oid) FROM ours WHERE relkind = 'v'
	UNION ALL
	SELECT 'trigger ' || tgname || ' on ' || relname, tgenabled::text || ' ' || pg_get_triggerdef(t.oid)
	FROM ours c JOIN pg_trigger t ON tgrelid = c.oid WHERE NOT tgisinternal
	UNION ALL
	SELECT 'grant on ' || relname || ' to ' || grantee, string_agg(DISTINCT privilege, ',' ORDER BY privilege)
	FROM ours c JOIN (` + grantsQuery + `) g ON relation = c.oid GROUP BY 1
	UNION ALL
	SELECT 'function ' || proname, string_agg(concat_ws(' ', coalesce(array_to_string(proargnames, ','), ''),
		proisstrict, prosecdef OR proconfig IS NOT NULL OR prosqlbody IS NOT NULL, prosrc,
		replace(aggtransfn::text, '"', ''), aggfinalfn, aggcombinefn, aggmtransfn, aggsortop, agginitval), ' or ')
	FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace LEFT JOIN pg_aggregate ON aggfnoid = p.oid
	WHERE nspname = $1 AND proname = ANY($3::text[]) GROUP BY 1`

// readCatalog needs search_path to be pg_catalog, so that Postgres prints qualified names.
func (db *DB) readCatalog(ctx context.Context, tx pgx.Tx) (catalog, error) {
	var relationNames, functionNames []string
	for _, t := range relations() {
		relationNames = append(relationNames, t.name)
	}
	for _, f := range defined().functions {
		functionNames = append(functionNames, f.name)
	}
	for _, a := range defined().aggregates {
		functionNames = append(functionNames, a.name)
	}
	found := catalog{}
	var object, description string
	rows, _ := tx.Query(ctx, catalogQuery, db.schema, relationNames, functionNames)
	_, err := pgx.ForEachRow(rows, []any{&object, &description}, func() error {
		switch kind, _, _ := strings.Cut(object, " "); kind {
		case "view":
			description = plainView(description)
		case "trigger":
			description = strings.ReplaceAll(description, `"`, "")
		}
		found[object] = description
		return nil
	})
	return found, err
}

var viewQualifier = regexp.MustCompile(`(?:SELECT|,)\s*\w+\.`)

// plainView removes what differs between Postgres versions: spacing, quotes, and the columns' qualifier.
func plainView(definition string) string {
	definition = strings.ReplaceAll(definition, `"`, "")
	definition = viewQualifier.ReplaceAllStringFunc(definition, func(m string) string {
		if m[0] == ',' {
			return ","
		}
		return "SELECT "
	})
	return strings.ReplaceAll(strings.Join(strings.Fields(definition), " "), ", ", ",")
}

func (db *DB) wantedCatalog() catalog {
	want := catalog{
		"column heads.log": "text", "column heads.size": "bigint", "column heads.frontier": "bytea", "column heads.note": "text",
		"column migrations.version": "integer",
	}
	for _, t := range tables {
		want["table "+t.name] = "r p f f f"
		if t.refuses != nil {
			want["trigger append_only on "+t.name] = "A " + strings.ReplaceAll(t.trigger(), "{schema}", db.schema)
		}
	}
	for _, t := range []*layout{recordLayout, contentLayout} {
		for _, c := range t.columns {
			want["column "+t.table+"."+c.name] = c.sqlType
		}
	}
	for _, t := range relations() {
		for role, privileges := range t.grants {
			want["grant on "+t.name+" to "+role] = privileges
		}
	}
	parameters := map[string]string{}
	for _, f := range defined().functions {
		parameters[f.name] = strings.Join(f.parameters, ",")
		want["function "+f.name] = fmt.Sprintf("%s %.1s f %s", parameters[f.name], strconv.FormatBool(f.strict), db.sql(f.source))
	}
	for _, a := range defined().aggregates {
		want["function "+a.name] = fmt.Sprintf(" f f aggregate_dummy %s.%s - - - 0", db.schema, a.step)
	}
	for _, v := range defined().views {
		want["view "+v.name] = fmt.Sprintf("SELECT %[1]s FROM %[2]s.%[3]s() %[3]s(%[1]s);", parameters[v.function], db.schema, v.function)
	}
	return want
}

// differences says, in order, how c differs from want.
func (c catalog) differences(want catalog) []string {
	var list []string
	for _, object := range slices.Sorted(maps.Keys(want)) {
		if found, ok := c[object]; !ok {
			list = append(list, "the "+object+" is missing")
		} else if found != want[object] {
			list = append(list, "the "+object+" is not as it was installed")
		}
	}
	for _, object := range slices.Sorted(maps.Keys(c)) {
		if _, ok := want[object]; !ok {
			list = append(list, "the "+object+" was added")
		}
	}
	return list
}

// readable reports whether the tables still have the columns that reading needs.
func (c catalog) readable(want catalog) bool {
	for object, description := range want {
		if strings.HasPrefix(object, "column ") && c[object] != description {
			return false
		}
	}
	return true
}
