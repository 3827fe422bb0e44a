package contract

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// PrintedKeys lists the JSON keys of all that package cli prints, each after the name of
// the file that prints it.
func (m *Module) PrintedKeys() (lines []string, err error) {
	err = m.inspect("cli", func(node ast.Node, info *types.Info) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return
		}
		if value, prints := map[string]int{"a.print": 0, "writeJSON": 1}[types.ExprString(call.Fun)]; prints {
			command := strings.TrimSuffix(filepath.Base(m.files.File(call.Pos()).Name()), ".go")
			lines = append(lines, keys(command+" ", info.TypeOf(call.Args[value]), nil)...)
		}
	})
	return lines, err
}

// Routes lists the routes of the web page, and the JSON keys that they take and give.
func (m *Module) Routes() (lines []string, err error) {
	err = m.inspect("internal/ui/web", func(node ast.Node, info *types.Info) {
		call, ok := node.(*ast.CallExpr)
		if !ok || types.ExprString(call.Fun) != "mux.Handle" {
			return
		}
		route := constant.StringVal(info.Types[call.Args[0]].Value)
		lines = append(lines, route)
		// The type arguments of get and post are the request, if any, and the answer.
		wrapper, _ := call.Args[1].(*ast.CallExpr).Fun.(*ast.Ident)
		arguments := info.Instances[wrapper].TypeArgs
		for i := range arguments.Len() {
			way := []string{" gives ", " takes "}[arguments.Len()-1-i]
			lines = append(lines, keys(route+way, arguments.At(i), nil)...)
		}
	})
	return lines, err
}

// keys lists the paths to the values in a type's JSON, each with the kind of value.
func keys(path string, t types.Type, within []types.Type) (lines []string) {
	if method, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalText"); method != nil {
		return []string{path + " string"}
	}
	if slices.Contains(within, t) {
		return []string{path + " object"}
	}
	within = append(within, t)
	switch under := t.Underlying().(type) {
	case *types.Pointer:
		return keys(path, under.Elem(), within)
	case *types.Map:
		return keys(path+".*", under.Elem(), within)
	case interface{ Elem() types.Type }:
		return keys(path+"[]", under.Elem(), within)
	case *types.Basic:
		if under.Info()&types.IsNumeric != 0 {
			return []string{path + " number"}
		}
		return []string{path + " " + under.Name()}
	case *types.Struct:
		for i := range under.NumFields() {
			field := under.Field(i)
			switch name, _, _ := strings.Cut(reflect.StructTag(under.Tag(i)).Get("json"), ","); {
			case name == "" && field.Embedded():
				lines = append(lines, keys(path, field.Type(), within)...)
			case name != "-" && field.Exported():
				lines = append(lines, keys(path+"."+cmp.Or(name, field.Name()), field.Type(), within)...)
			}
		}
	}
	return lines
}
