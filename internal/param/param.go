// Package param reads a parameter table from the tags of a struct, so that each
// tunable number is declared once, beside the field that holds it:
//
//	Margin int  `param:"futility.margin 120 0:600 20" doc:"what a ply may gain"`
//	On     bool `param:"futility on" doc:"skip hopeless quiet moves"`
//
// A number has a name, a default, a range and a tuning step. An array of numbers
// gives one parameter for each element, with ".1", ".2" and so on after the name.
package param

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/sentei/sentei/internal/config/suggest"
)

// Entry is one parameter. A switch has the values 0 and 1.
type Entry struct {
	Name, Doc               string
	Default, Min, Max, Step int
	Switch                  bool

	field reflect.Value
}

// Table is the parameters of one struct value.
type Table []Entry

// Bind returns the table of the struct that values points to, and sets every field to its default.
func Bind(values any) (table Table) {
	for declared, field := range reflect.ValueOf(values).Elem().Fields() {
		table.Declare(field.Addr().Interface(), declared.Tag.Get("param"), declared.Tag.Get("doc"))
	}
	return table
}

// Declare adds the variable that value points to, as if it were a field with those tags, and sets it
// to its default. A malformed tag is a programming error, and panics.
func (t *Table) Declare(value any, tag, doc string) {
	entry := Entry{Doc: doc, field: reflect.ValueOf(value).Elem()}
	if err := entry.parse(tag); err != nil {
		panic(fmt.Sprintf("parameter tag %q: %v", tag, err))
	}
	for _, element := range entry.elements() {
		element.store(element.Default)
		*t = append(*t, element)
	}
}

func (e Entry) elements() (entries []Entry) {
	if e.field.Kind() != reflect.Array {
		return []Entry{e}
	}
	for i := range e.field.Len() {
		element := e
		element.Name, element.Doc = fmt.Sprint(e.Name, ".", i+1), fmt.Sprint(e.Doc, " ", i+1)
		element.field = e.field.Index(i)
		entries = append(entries, element)
	}
	return entries
}

func (e *Entry) parse(tag string) error {
	if e.field.Kind() != reflect.Bool {
		_, err := fmt.Sscanf(tag, "%s %d %d:%d %d", &e.Name, &e.Default, &e.Min, &e.Max, &e.Step)
		return err
	}
	var state string
	_, err := fmt.Sscanf(tag, "%s %s", &e.Name, &state)
	e.Switch, e.Max, e.Step = true, 1, 1
	if state == "on" {
		e.Default = 1
	}
	return err
}

// Value returns the parameter's current value.
func (e Entry) Value() int {
	switch {
	case !e.Switch:
		return int(e.field.Int())
	case e.field.Bool():
		return 1
	}
	return 0
}

func (e Entry) store(value int) {
	if e.Switch {
		e.field.SetBool(value != 0)
	} else {
		e.field.SetInt(int64(value))
	}
}

// SetAll changes parameters in the order of their names, up to the first that it cannot.
func (t Table) SetAll(values map[string]int) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := t.Set(name, values[name]); err != nil {
			return err
		}
	}
	return nil
}

// Check reports the first parameter whose variable has been given a value out of range.
func (t Table) Check() error {
	for i, entry := range t {
		if err := t[i:].Set(entry.Name, entry.Value()); err != nil {
			return err
		}
	}
	return nil
}

// Set changes a parameter, or says why it cannot and changes nothing.
func (t Table) Set(name string, value int) error {
	for _, entry := range t {
		if entry.Name != name {
			continue
		}
		if value < entry.Min || value > entry.Max {
			return fmt.Errorf("parameter %s is %d, outside its range of %d to %d", name, value, entry.Min, entry.Max)
		}
		entry.store(value)
		return nil
	}
	names := make([]string, len(t))
	for i, entry := range t {
		names[i] = entry.Name
	}
	return fmt.Errorf("unknown parameter %q%s", name, suggest.Hint(name, names))
}
