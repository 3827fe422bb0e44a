package games

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// Rule is a rule that tournaments play in several forms.
type Rule struct {
	// Name identifies the rule on the command line and in stored files.
	Name string
	// Usage is the help text of its flag.
	Usage string
	// Option is the name that engines give the rule.
	Option string
	// Forms lists the forms. The first is the default.
	Forms []Form
	// Chosen is the index of the form in force, which Game.WithRules sets.
	Chosen int
	// Apply puts a position that has no history under the form of that index.
	Apply func(start Position, form int)
	// Values lists what to set Option to for a game from start, best first.
	Values func(start Position) []string
}

// Form is one form of a Rule.
type Form struct {
	// Name is what a user calls the form, and Value what an engine does.
	Name, Value string
}

// WithRules returns the game with the given forms of its rules, both by name. Its
// positions obey them, and so do the players that are given those positions.
func (g *Game) WithRules(forms map[string]string) (*Game, error) {
	if len(forms) == 0 {
		return g, nil
	}
	ruled := *g
	ruled.Rules = slices.Clone(g.Rules)
	for name, form := range forms {
		i := slices.IndexFunc(g.Rules, func(r Rule) bool { return r.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("%s has no %s rule", g.Name, name)
		}
		var names []string
		for _, f := range g.Rules[i].Forms {
			names = append(names, f.Name)
		}
		if ruled.Rules[i].Chosen = slices.Index(names, strings.ToLower(form)); ruled.Rules[i].Chosen < 0 {
			return nil, fmt.Errorf("the %s rule is one of %s, not %q", name, strings.Join(names, ", "), form)
		}
	}
	ruled.Start = func() Position { return ruled.apply(g.Start()) }
	ruled.Parse = func(text string) (Position, error) {
		p, err := g.Parse(text)
		return ruled.apply(p), err
	}
	if g.ReadRecords != nil {
		ruled.ReadRecords = func(r io.Reader) iter.Seq2[Record, error] {
			return func(yield func(Record, error) bool) {
				g.ReadRecords(r)(func(record Record, err error) bool {
					ruled.apply(record.Start)
					return yield(record, err)
				})
			}
		}
	}
	return &ruled, nil
}

func (g *Game) apply(start Position) Position {
	if start != nil {
		for _, rule := range g.Rules {
			rule.Apply(start, rule.Chosen)
		}
	}
	return start
}

// ChosenRules returns the forms that are not the default, as WithRules takes them.
func (g *Game) ChosenRules() map[string]string {
	forms := map[string]string{}
	for _, rule := range g.Rules {
		if rule.Chosen != 0 {
			forms[rule.Name] = rule.Forms[rule.Chosen].Name
		}
	}
	return forms
}

// Declared returns the outcome if the side to move declares. It is undecided if
// the rules allow no declaration.
func Declared(p Position) Outcome {
	if declarer, ok := p.(Declarer); ok && declarer.CanDeclare() {
		return Outcome{Result: WinFor(p.Side()), Ending: Declaration}
	}
	if declarer, ok := p.(DrawDeclarer); ok && declarer.CanDeclareDraw() {
		return Outcome{Result: Draw, Ending: Declaration}
	}
	return Outcome{}
}
