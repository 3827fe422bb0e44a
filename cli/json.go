package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"regexp"
	"strings"
)

// The encoder refuses NaN and the infinities. They go through it as a stand-in,
// which is exact in both sizes of float, and come out as null.
const standIn = -0x1.abcdeep+126

var stringOrStandIn = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-1\.4216[0-9]*e\+38`)

// writeJSON writes value on one line, with null for a number that is not finite.
func writeJSON(w io.Writer, value any) error {
	text, err := encodeJSON(value)
	var unsupported *json.UnsupportedValueError
	if errors.As(err, &unsupported) && unsupported.Value.CanFloat() {
		finite := reflect.ValueOf(&value).Elem()
		replaceNonFinite(finite)
		text, err = encodeJSON(finite.Interface())
		text = stringOrStandIn.ReplaceAllStringFunc(text, func(token string) string {
			if token[0] == '"' {
				return token
			}
			return "null"
		})
	}
	if err != nil {
		return fmt.Errorf("write the result as JSON: %w", err)
	}
	_, err = io.WriteString(w, harmless(text))
	return err
}

func encodeJSON(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.String(), err
}

// replaceNonFinite changes v, and copies whatever v refers to before changing that.
func replaceNonFinite(v reflect.Value) {
	replaced := func(original reflect.Value) reflect.Value {
		clone := reflect.New(original.Type()).Elem()
		clone.Set(original)
		replaceNonFinite(clone)
		return clone
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			replaceNonFinite(v.Field(i))
		}
	case !v.CanSet() || v.IsZero():
	case v.CanFloat():
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			v.SetFloat(standIn)
		}
	case kind == reflect.Pointer:
		v.Set(replaced(v.Elem()).Addr())
	case kind == reflect.Interface:
		v.Set(replaced(v.Elem()))
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			replaceNonFinite(v.Index(i))
		}
	case kind == reflect.Map:
		clone := reflect.MakeMap(v.Type())
		for key, element := range v.Seq2() {
			clone.SetMapIndex(key, replaced(element))
		}
		v.Set(clone)
	}
}
