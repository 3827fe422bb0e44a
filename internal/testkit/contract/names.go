package contract

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// GoNames lists the names that a manual promises, with their types: games and logistic, each
// name that the manual shows, and the options and results that those take and give.
func (m *Module) GoNames(manual string) (lines []string, err error) {
	var promised []types.Object
	for path, p := range m.packages {
		if !strings.HasPrefix(path, m.path) || strings.Contains(path, "/internal/") || p.Name == "main" {
			continue
		}
		imported, err := m.importer.Import(path)
		if err != nil {
			return nil, err
		}
		for _, name := range imported.Scope().Names() {
			object, shown := imported.Scope().Lookup(name), regexp.MustCompile(`\b`+p.Name+`\.`+name+`\b`)
			if object.Exported() && (p.Name == "games" || p.Name == "logistic" || shown.MatchString(manual)) {
				promised = append(promised, object)
			}
		}
	}
	for i := 0; i < len(promised); i++ {
		object := promised[i]
		lines = append(lines, describe(object.Pkg().Name()+"."+object.Name(), object)...)
		for _, used := range namedIn(object.Type().Underlying()) {
			// A type of another package is handed on as it is, unless the manual shows it too.
			if used.Pkg() == object.Pkg() && used.Exported() && !slices.Contains(promised, used) {
				promised = append(promised, used)
			}
		}
	}
	return lines, nil
}

// namedIn returns the named types that a type is made of.
func namedIn(t types.Type) (used []types.Object) {
	var parts []*types.Var
	switch t := t.(type) {
	case interface{ Obj() *types.TypeName }:
		return []types.Object{t.Obj()}
	case interface{ Elem() types.Type }:
		return namedIn(t.Elem())
	case *types.Signature:
		parts = slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables())
	case *types.Struct:
		parts = slices.DeleteFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return !field.Exported() })
	}
	for _, part := range parts {
		used = append(used, namedIn(part.Type())...)
	}
	return used
}

func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val())}
	case *types.TypeName:
		// An alias promises what its type has.
		if named, ok := types.Unalias(object.Type()).(*types.Named); ok {
			return describeType(name, named)
		}
		return []string{name + " = " + spell(types.Unalias(object.Type()))}
	}
	return []string{name + " " + spell(object.Type())}
}

func describeType(name string, named *types.Named) (lines []string) {
	switch under := named.Underlying().(type) {
	case *types.Struct:
		lines = append(lines, name+" struct")
		for field := range under.Fields() {
			if field.Exported() {
				lines = append(lines, describe(name+"."+field.Name(), field)...)
			}
		}
	case *types.Interface:
		// One line holds them all, since a further method breaks the types of users.
		var methods []string
		for method := range under.Methods() {
			methods = append(methods, method.Name()+" "+spell(method.Type()))
		}
		lines = append(lines, name+" interface{"+strings.Join(methods, "; ")+"}")
	default:
		lines = append(lines, name+" "+spell(under))
	}
	for method := range named.Methods() {
		if method.Exported() && method.Pkg().Name() == "games" {
			lines = append(lines, describe(name+"."+method.Name(), method)...)
		}
	}
	return lines
}

// spell writes a type without the names of parameters, which callers never see.
func spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		t = types.NewSignatureType(nil, nil, nil, nameless(f.Params()), nameless(f.Results()), f.Variadic())
	}
	return promisedNames.Replace(types.TypeString(t, (*types.Package).Name))
}

// promisedNames spells the types in a player's settings by their aliases.
var promisedNames = strings.NewReplacer("player.Limits", "selfplay.Limits", "player.KeyValue", "selfplay.Setting")

func nameless(tuple *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for variable := range tuple.Variables() {
		variables = append(variables, types.NewParam(0, nil, "", variable.Type()))
	}
	return types.NewTuple(variables...)
}
