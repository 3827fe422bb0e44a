// Package tunable finds the numbers that a player has, and selects those to tune.
package tunable

import (
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// tunable is a number that a player has. Start is its present value, and Min and
// Max are what the player accepts.
type tunable struct {
	spsa.Param
	// pinned means that the player's description sets it.
	pinned bool
	// needsRange means that only its name and a range select it.
	needsRange bool
	// idle says why it has no effect, if it has none.
	idle string

	// chosen is how it is tuned, or nil. listed means by a parameter line.
	chosen *spsa.Param
	listed bool
}

// tunables is all that a player has, in the player's order.
type tunables []tunable

func builtInTunables(searcher *search.Searcher, spec player.Settings) (all tunables) {
	for _, p := range searcher.Parameters() {
		t := tunable{needsRange: p.Switch, Param: spsa.Param{
			Name: p.Name, Start: float64(p.Value), Min: float64(p.Min), Max: float64(p.Max), CEnd: float64(p.Step),
		}}
		_, t.pinned = spec.Params[p.Name]
		if !p.Active {
			t.idle = "under this player's preset and switches"
		} else if strings.HasPrefix(p.Name, "time.") && !spec.Limits.HasClock() {
			t.idle = "without a clock"
		}
		all = append(all, t)
	}
	return all
}

// resourceOption matches the spin options that no pattern should sweep up.
var resourceOption = regexp.MustCompile(
	`(?i)^(USI_)?(Hash|Threads|MultiPV|Move ?Overhead|ResignValue|MaxMovesToDraw)$`)

func engineTunables(engine *protocol.Engine, spec player.Settings) (all tunables) {
	for _, option := range engine.Options() {
		t := tunable{Param: spsa.Param{Name: option.Name, Min: float64(option.Min), Max: float64(option.Max)}}
		value := option.Default
		if at := spec.OptionIndex(option.Name); at >= 0 {
			value, t.pinned = spec.Options[at].Value, true
		}
		var err error
		switch t.Start, err = strconv.ParseFloat(value, 64); {
		case err != nil:
		case option.Type == protocol.Spin:
			t.needsRange = resourceOption.MatchString(option.Name) || option.Min >= option.Max
			all = append(all, t)
		case option.Type == protocol.String:
			// The protocols have no fractions, so engines declare them as text.
			t.Real, t.needsRange, t.Min, t.Max = true, true, math.Inf(-1), math.Inf(1)
			all = append(all, t)
		}
	}
	return all
}

// Selection is what is tuned, in the player's order.
type Selection struct {
	Params []spsa.Param
	// Untuned differs from a parameter's Start where the range excludes it.
	Untuned []float64
	Files   []File
	// HasREnd means that a parameter line gives its own r_end.
	HasREnd bool
}

// Select takes an open player, its settings, and selectors as in selfplay.TuneOptions.Params.
func Select(opened search.Player, spec player.Settings, selectors []string) (s Selection, err error) {
	var all tunables
	switch opened := opened.(type) {
	case *search.Searcher:
		if all = builtInTunables(opened, spec); len(selectors) == 0 {
			selectors = []string{"*"}
		}
	case *protocol.Engine:
		if all = engineTunables(opened, spec); len(all) == 0 {
			return s, fmt.Errorf("%s declares no option that is a number", spec.Label())
		} else if len(selectors) == 0 {
			return s, fmt.Errorf("name the options to tune (--params); %s has: %s",
				spec.Label(), strings.Join(all.names(), ", "))
		}
	default:
		return s, fmt.Errorf("%s has no parameters to tune", spec.Label())
	}
	for _, selector := range selectors {
		files, err := all.choose(selector)
		if err != nil {
			return s, err
		}
		s.Files = append(s.Files, files...)
	}
	for _, own := range all {
		if own.chosen != nil {
			s.Params, s.Untuned = append(s.Params, *own.chosen), append(s.Untuned, own.Start)
			s.HasREnd = s.HasREnd || own.listed && own.chosen.REnd > 0
		}
	}
	return s, nil
}

func (all tunables) names() []string {
	names := make([]string, len(all))
	for i, t := range all {
		names[i] = t.Name
	}
	return names
}

func (all tunables) find(name string) *tunable {
	for i := range all {
		if strings.EqualFold(all[i].Name, strings.TrimPrefix(name, "option.")) {
			return &all[i]
		}
	}
	return nil
}

// choose takes one element of TuneOptions.Params, and returns the files that it
// names. A later choice of a parameter replaces an earlier one.
func (all tunables) choose(selector string) (files []File, err error) {
	pattern, _, ranged := strings.Cut(selector, "=")
	matches, err := all.match(strings.TrimSpace(pattern), ranged)
	info, statErr := os.Stat(selector)
	switch {
	case err != nil && statErr == nil && !info.IsDir():
		file, err := all.chooseFromFile(selector)
		return []File{file}, err
	case strings.Contains(selector, ",") && all.find(selector) == nil && strings.Trim(selector, ", ") != "":
		for part := range strings.SplitSeq(strings.Trim(selector, ", "), ",") {
			more, err := all.choose(strings.TrimSpace(part))
			if err != nil {
				return nil, err
			}
			files = append(files, more...)
		}
		return files, nil
	case err != nil:
		return nil, err
	}
	return nil, chooseMatches(matches, selector)
}

func chooseMatches(matches []*tunable, selector string) error {
	_, bounds, ranged := strings.Cut(selector, "=")
	for _, t := range matches {
		p := t.Param
		if ranged {
			low, high, _ := strings.Cut(bounds, ":")
			var errs [2]error
			p.Min, errs[0] = strconv.ParseFloat(strings.TrimSpace(low), 64)
			p.Max, errs[1] = strconv.ParseFloat(strings.TrimSpace(high), 64)
			if ordered := p.Min < p.Max; !ordered || errors.Join(errs[:]...) != nil {
				return fmt.Errorf("%q: want NAME=MIN:MAX, with MIN below MAX", selector)
			}
			// The user's range is the scale now.
			p.CEnd = 0
		}
		if err := t.choose(p, false); err != nil {
			return err
		}
	}
	return nil
}

// match returns the parameter of that name, or else those that the pattern, or
// the group that it names, takes in.
func (all tunables) match(pattern string, ranged bool) (matches []*tunable, err error) {
	exact := all.find(pattern)
	if exact != nil && (ranged || !exact.needsRange) {
		return []*tunable{exact}, nil
	}
	glob := regexp.QuoteMeta(strings.TrimSuffix(strings.TrimPrefix(pattern, "option."), "."))
	wanted, err := regexp.Compile(`(?i)^` + strings.NewReplacer(`\*`, `.*`, `\?`, `.`).Replace(glob) + `(\..*)?$`)
	if err != nil {
		return nil, fmt.Errorf("%q is not a name or a pattern", pattern)
	}
	idle := ""
	for i := range all {
		switch t := &all[i]; {
		case t.needsRange || !wanted.MatchString(t.Name):
		case t.idle != "":
			idle = t.idle
		default:
			matches = append(matches, t)
		}
	}
	switch {
	case len(matches) > 0:
		return matches, nil
	case idle != "":
		return nil, fmt.Errorf("%s has no effect %s", pattern, idle)
	case exact != nil:
		return nil, fmt.Errorf("%s is tuned only with a range: %s=MIN:MAX", exact.Name, exact.Name)
	}
	return nil, fmt.Errorf("%q is neither a number that the player has nor a file%s",
		pattern, suggest.Hint(pattern, all.names()))
}

func (t *tunable) choose(p spsa.Param, listed bool) error {
	switch {
	case t.idle != "":
		return fmt.Errorf("%s has no effect %s", t.Name, t.idle)
	case p.Real && !t.Real:
		return fmt.Errorf("%s takes whole numbers, so its type is int", t.Name)
	case p.Min < t.Min || p.Max > t.Max:
		return fmt.Errorf("%s: the range %s to %s exceeds the %s to %s that the player accepts",
			t.Name, spsa.Format(p.Min), spsa.Format(p.Max), spsa.Format(t.Min), spsa.Format(t.Max))
	}
	if listed && !t.pinned {
		t.Start = p.Start
	}
	p.Name, p.Start = t.Name, min(max(t.Start, p.Min), p.Max)
	if listed && !p.Real {
		p.Start = math.Round(p.Start)
	}
	t.chosen, t.listed = &p, listed
	return p.Validate()
}
