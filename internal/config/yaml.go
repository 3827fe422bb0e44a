package config

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The file is read as a tree of nodes, not through viper's own reader, which
// would lose the lines, the order and the case of keys, and the spelling of
// values: the time control 10.50 and the version 1.10 are not numbers.

// entry is a key of a mapping, with its value.
type entry struct {
	key  string
	line int
	node *yaml.Node
}

// decode returns the text's one document, or nil if it has none.
func (f *File) decode(text string) (*yaml.Node, error) {
	var top *yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return top, nil
		case err != nil:
			return nil, fmt.Errorf("%s: %s%s", f.path, strings.TrimPrefix(err.Error(), "yaml: "), syntaxHint(text))
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case top != nil:
			return nil, f.errorf(document.Line, "a second document starts here; remove the ---")
		default:
			top = document.Content[0]
		}
	}
}

func syntaxHint(text string) string {
	for number, line := range strings.Split(text, "\n") {
		content := strings.TrimLeft(line, " \t")
		switch {
		case content == "" || content[0] == '#':
		case strings.Contains(line[:len(line)-len(content)], "\t"):
			return fmt.Sprintf("; line %d is indented with a tab, and YAML needs spaces", number+1)
		case strings.ContainsAny(content, "\u00a0\u3000"):
			return fmt.Sprintf("; line %d has a no-break or full-width space, and YAML needs plain ones", number+1)
		case strings.HasPrefix(content, "```"):
			return fmt.Sprintf("; line %d is a Markdown fence, so remove it", number+1)
		}
	}
	return `; write "key: value" lines, indent with spaces, and quote a value that holds ": " or " #"`
}

// mostNodes bounds the keys and values that are read, each use of an alias anew:
// aliases of aliases make a few lines stand for billions.
const mostNodes = 100_000

// entries returns a mapping's keys in order, after any that "<<" merges in.
func (f *File) entries(node *yaml.Node, what string) (merged []entry, err error) {
	if node == nil || isNull(node) {
		return nil, nil
	}
	if node.Kind != yaml.MappingNode {
		return nil, f.errorf(node.Line, `%s must hold "key: value" lines, not %s`, what, describe(node))
	}
	var own []entry
	lineOf := make(map[string]int)
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], resolve(pair[1])
		switch f.nodes += 2 + len(value.Content); {
		case f.nodes > mostNodes:
			err = f.errorf(key.Line, "over %d keys and values, counting each use of an alias", mostNodes)
		case key.Kind != yaml.ScalarNode:
			err = f.errorf(key.Line, "a key must be a plain word")
		case lineOf[key.Value] != 0:
			err = f.errorf(key.Line, "%q is already set on line %d", key.Value, lineOf[key.Value])
		case key.Tag == "!!merge":
			merged, err = f.entries(value, "what << merges")
		default:
			own = append(own, entry{key.Value, key.Line, value})
		}
		if lineOf[key.Value] = key.Line; err != nil {
			return nil, err
		}
	}
	return append(slices.DeleteFunc(merged, func(m entry) bool { return lineOf[m.key] != 0 }), own...), nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" && node.Kind == yaml.ScalarNode }

// scalars returns a plain value, or a list of them, as the file spells them.
func scalars(node *yaml.Node) (texts []string, ok bool) {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	for _, item := range items {
		if item = resolve(item); item.Kind != yaml.ScalarNode {
			return nil, false
		}
		texts = append(texts, item.Value)
	}
	return texts, true
}

func describe(node *yaml.Node) string {
	switch node.Kind {
	case yaml.MappingNode:
		return "a section"
	case yaml.SequenceNode:
		return "a list"
	}
	return fmt.Sprintf("the text %.40q", node.Value)
}
