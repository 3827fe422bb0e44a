package protocol

import (
	"context"
	"slices"
	"strconv"

	"github.com/sentei/sentei/games"
)

// LastPlyOption is the number of the ply after which a game is drawn, or 0.
const LastPlyOption = "MaxMovesToDraw"

// AllOptions follows usi to have Sentei list the options that it spares a GUI.
const AllOptions = "all"

// TellRules sets the options that stand for the rules of a game from start,
// which is drawn after maxPlies if that is positive. Options that the engine
// lacks are left out, and so are those that the caller has set.
func (e *Engine) TellRules(ctx context.Context, start games.Position, maxPlies int) error {
	e.abandonPondering(ctx)
	if err := e.revive(ctx); err != nil {
		return err
	}
	commands := ""
	for _, rule := range e.game.Rules {
		commands += e.ruleCommand(rule.Option, rule.Values(start)...)
	}
	if limiter, ok := start.(games.Limiter); ok {
		// Engines go by the position's move number, which need not start at 1.
		last := 0
		if maxPlies > 0 {
			last = limiter.PlyNumber() - 1 + maxPlies
		}
		// An engine that does not take the number should count as far as it can.
		option, _ := lookUp(e.declared, LastPlyOption)
		commands += e.ruleCommand(LastPlyOption, strconv.Itoa(last), strconv.Itoa(option.Max))
	}
	e.unsynced = e.unsynced || commands != ""
	return e.tell(ctx, commands)
}

// ruleCommand returns the line that sets the first value that the option takes,
// unless the process has it already.
func (e *Engine) ruleCommand(name string, values ...string) string {
	option, value := e.firstTaken(name, values)
	chosen := slices.ContainsFunc(e.settings, func(s Setting) bool { return s.Name == option.Name })
	if value == "" || chosen || e.told[name] == value {
		return ""
	}
	e.told[name] = value
	return e.setCommand(Setting{option.Name, value})
}

func (e *Engine) firstTaken(name string, values []string) (Option, string) {
	option, declared := lookUp(e.declared, name)
	for _, value := range values {
		if value, err := option.Accept(value); declared && err == nil {
			return option, value
		}
	}
	return option, ""
}

// UntoldRules lists the rules that have another form than the usual, and that
// the engine has no option for.
func (e *Engine) UntoldRules() (names []string) {
	for _, rule := range e.game.Rules {
		if _, value := e.firstTaken(rule.Option, rule.Values(e.game.Start())); value == "" && rule.Chosen != 0 {
			names = append(names, rule.Name)
		}
	}
	return names
}
