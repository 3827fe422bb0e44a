// Package contract lists, a line each, what programs may rely on: exported Go names,
// JSON keys and routes. Tests hold those lists against the ones that were released.
package contract

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// Module is the compiled packages of a module.
type Module struct {
	path     string
	packages map[string]listed
	files    *token.FileSet
	importer types.Importer
}

// listed is what "go list" says of a package.
type listed struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
}

// Load reads the module of that import path. It needs the go command.
func Load(path string) (*Module, error) {
	var stderr bytes.Buffer
	list := exec.Command("go", "list", "-export", "-deps", "-json=ImportPath,Name,Dir,Export,GoFiles", path+"/...")
	list.Stderr = &stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w: %s", err, &stderr)
	}
	m := &Module{path: path, packages: map[string]listed{}, files: token.NewFileSet()}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		m.packages[p.ImportPath] = p
	}
	m.importer = importer.ForCompiler(m.files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(m.packages[path].Export)
	})
	return m, nil
}

// inspect visits the syntax of one of the module's packages, with its types.
func (m *Module) inspect(name string, visit func(node ast.Node, info *types.Info)) error {
	p := m.packages[m.path+"/"+name]
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(m.files, filepath.Join(p.Dir, name), nil, 0)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{}}
	if _, err := (&types.Config{Importer: m.importer}).Check(p.ImportPath, m.files, files, info); err != nil {
		return err
	}
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			visit(node, info)
			return true
		})
	}
	return nil
}
