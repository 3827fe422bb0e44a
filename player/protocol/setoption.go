package protocol

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Options returns the options that the engine declared, in its order.
func (e *Engine) Options() []Option { return slices.Clone(e.declared) }

// SetOption sets a declared option between moves. The value outlives a restart.
func (e *Engine) SetOption(name, value string) error {
	option, err := e.Option(name)
	if err == nil {
		value, err = option.Accept(value)
	}
	if err != nil {
		return fmt.Errorf("engine %s: %w", e.Name(), err)
	}
	setting := Setting{option.Name, e.config.optionValue(option, value)}
	e.settings = slices.DeleteFunc(e.settings, func(s Setting) bool { return s.Name == option.Name })
	e.settings = append(e.settings, setting)

	ctx := context.Background()
	if e.abandonPondering(ctx); e.process == nil {
		return nil
	}
	e.unsynced = true
	return e.tell(ctx, e.setCommand(setting))
}

// Option returns the option that SetOption would set. Under USI, Hash and Ponder
// go with or without their prefix, and need no declaration.
func (e *Engine) Option(name string) (Option, error) {
	name = e.decode(name)
	if option, ok := lookUp(e.declared, name); ok {
		return option, nil
	}
	if e.usi {
		for _, implied := range []Option{{Name: "USI_Hash", Type: Spin, Min: 1, Max: 1 << 25},
			{Name: "USI_Ponder", Type: Check}} {
			short := strings.TrimPrefix(implied.Name, "USI_")
			if !strings.EqualFold(name, implied.Name) && !strings.EqualFold(name, short) {
				continue
			}
			if option, ok := lookUp(e.declared, short); ok {
				return option, nil
			}
			if option, ok := lookUp(e.declared, implied.Name); ok {
				return option, nil
			}
			return implied, nil
		}
	}
	return FindOption(e.declared, name)
}

// setCommand returns the line for a setting that is about to be sent.
func (e *Engine) setCommand(s Setting) string {
	if strings.EqualFold(s.Name, Chess960Option) {
		e.chess960 = s.Value == "true"
	}
	option, _ := lookUp(e.declared, s.Name)
	if s = e.encode(s); option.Type == Button {
		return "setoption name " + s.Name + "\n"
	}
	if s.Value == "" {
		s.Value = empty
	}
	return "setoption name " + s.Name + " value " + s.Value + "\n"
}
