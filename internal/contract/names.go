package contract

import (
	"fmt"
	"go/types"
	"strings"
)

// GoNames lists every exported name of the public packages, with its type. It leaves out
// functions that take an internal type, which no other module can call.
func (m *Module) GoNames() (lines []string, err error) {
	for path, p := range m.packages {
		if !strings.HasPrefix(path, m.path) || strings.Contains(path, "/internal/") || p.Name == "main" {
			continue
		}
		imported, err := m.importer.Import(path)
		if err != nil {
			return nil, err
		}
		for _, name := range imported.Scope().Names() {
			if object := imported.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(p.Name+"."+name, object)...)
			}
		}
	}
	return lines, nil
}

func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val())}
	case *types.Func:
		if strings.Contains(object.Signature().Params().String(), "/internal/") {
			return nil
		}
	case *types.TypeName:
		if named, ok := object.Type().(*types.Named); ok {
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
		if method.Exported() {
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
	return types.TypeString(t, (*types.Package).Name)
}

func nameless(tuple *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for variable := range tuple.Variables() {
		variables = append(variables, types.NewParam(0, nil, "", variable.Type()))
	}
	return types.NewTuple(variables...)
}
