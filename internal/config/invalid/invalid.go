// Package invalid marks the errors that lie in what was asked for, and not in doing it.
package invalid

import (
	"errors"
)

// ErrOptions is wrapped by every error from Options.
var ErrOptions = errors.New("invalid options")

// Options returns an ErrOptions that says only what err does.
func Options(err error) error { return optionsError{err} }

type optionsError struct{ error }

func (e optionsError) Unwrap() []error { return []error{e.error, ErrOptions} }
