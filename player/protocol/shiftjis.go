package protocol

import (
	"runtime"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
)

// USI names no encoding, and engines from Japanese Windows speak Shift_JIS.

// decode returns text from or for a USI engine in UTF-8.
func (e *Engine) decode(text string) string {
	if e.usi && !utf8.ValidString(text) {
		text, _ = japanese.ShiftJIS.NewDecoder().String(text) // It replaces what it cannot read.
	}
	return text
}

// encode returns a setting as the engine spells it.
func (e *Engine) encode(s Setting) Setting {
	if !e.shiftJIS {
		return s
	}
	encoder := japanese.ShiftJIS.NewEncoder()
	if name, err := encoder.String(s.Name); err == nil {
		s.Name = name
	}
	// Elsewhere than on Windows, a file's name is its bytes.
	isFile := runtime.GOOS != "windows" && exists(e.config.Locate(s.Value))
	if value, err := encoder.String(s.Value); err == nil && !isFile {
		s.Value = value
	}
	return s
}
