package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/selfplay"
)

// playFlags holds the flags that say how games are played.
type playFlags struct {
	limits                     *limitFlags
	openings                   []string
	genfens                    *genfensFlags
	openingPlies, openingStart int
	inOrder, adjudicate        bool
	rules                      selfplay.Adjudication
	margin, stall, greeting    time.Duration
	log                        string
}

func (a *app) addPlayFlags(cmd *cobra.Command) *playFlags {
	f, flags := &playFlags{limits: addLimitFlags(cmd)}, cmd.Flags()
	flags.StringArrayVar(&f.openings, "openings", nil,
		"take openings from this `file` of positions, games or book moves; may be repeated (default: generate them)")
	flags.IntVar(&f.openingPlies, "opening-plies", 0,
		"cut --openings to this `number` of plies (default: whole games, and 16 plies of a book)")
	flags.IntVar(&f.openingStart, "opening-start", 0,
		"begin with the opening of this `number` in --openings, from 1, after any shuffling")
	f.genfens = addGenfensFlags(cmd)
	flags.BoolVar(&f.inOrder, "openings-in-order", false,
		"take --openings as they come, in place of shuffled by --seed")

	flags.BoolVar(&f.adjudicate, "adjudicate", true, "end games early by the --resign and --draw rules")
	flags.IntVar(&f.rules.ResignScore, "resign-score", 0,
		"a game is won once both players see a lead of this `score` (default: by the game's pieces, at least 1000)")
	flags.IntVar(&f.rules.ResignMoves, "resign-moves", 4,
		"the `number` of moves each for which they must see it; 0 for never")
	flags.BoolVar(&f.rules.OneSided, "resign-one-sided", false, "go by the loser's score alone")
	flags.IntVar(&f.rules.DrawScore, "draw-score", 10,
		"a game is drawn once both players see a lead of less than this `score`")
	flags.IntVar(&f.rules.DrawMoves, "draw-moves", 8,
		"the `number` of moves each for which they must see it; 0 for never")
	flags.IntVar(&f.rules.DrawAfter, "draw-after", 80, "the `number` of plies before which scores draw no game")
	flags.IntVar(&f.rules.MaxPlies, "max-plies", 0,
		"draw any game at this `number` of plies; -1 for never (default: the game's own limit)")
	flags.StringVar(&f.rules.Like, "adjudicate-like", "",
		"count moves for these rules exactly as this `runner` does: fastchess or cutechess")
	a.addRuleFlags(cmd)

	flags.DurationVar(&f.margin, "time-margin", 250*time.Millisecond,
		"the `time` by which a player may overrun before it loses")
	flags.DurationVar(&f.stall, "stall-limit", time.Minute,
		"the `time` after which an engine loses if a move with no time limit has not come")
	flags.DurationVar(&f.greeting, "handshake-timeout", protocol.DefaultHandshakeTimeout,
		"the `time` in which an engine must start, or get ready for a game")
	flags.StringVar(&f.log, "log", "", "append every line to and from outside engines to this `file`")
	return f
}

// preparePlay completes options, whose Players are set, from the play flags and
// the common flags, and returns the game.
func (a *app) preparePlay(
	cmd *cobra.Command, f *playFlags, options *selfplay.MatchOptions,
) (game *games.Game, err error) {
	for _, name := range []string{
		"opening-plies", "resign-score", "resign-moves", "draw-moves", "draw-after", "time-margin",
	} {
		if strings.HasPrefix(cmd.Flag(name).Value.String(), "-") {
			return nil, usagef("--%s cannot be negative", name)
		}
	}
	if f.rules.DrawScore < 1 || f.stall <= 0 || f.greeting <= 0 {
		return nil, usagef("--draw-score, --stall-limit and --handshake-timeout must be above zero")
	}
	if options.Limits, options.CPUClock, err = a.limits(f.limits); err != nil {
		return nil, err
	}
	if a.queued != nil && a.queued.drafting {
		a.queued.match = *options
		return nil, errDrafted
	}
	if !slices.ContainsFunc(options.Players, func(p player.Settings) bool { return p.Limits == player.Limits{} }) {
		for _, name := range f.limits.names {
			if cmd.Flag(name).Changed && len(options.Players) > 0 {
				a.warnf("--%s has no effect, since every player has limits of its own", name)
			}
		}
	}
	// In the library zero means the default, and a negative number means none.
	rules := f.rules
	rules.ResignMoves, rules.DrawMoves = cmp.Or(rules.ResignMoves, -1), cmp.Or(rules.DrawMoves, -1)
	rules.DrawAfter = max(rules.DrawAfter, 1)
	if !f.adjudicate {
		rules.ResignMoves, rules.DrawMoves = -1, -1
	}
	options.Adjudication = rules
	options.TimeMargin, options.StallLimit, options.HandshakeTimeout = cmp.Or(f.margin, -1), f.stall, f.greeting
	options.OpeningPlies, options.OpeningsInOrder, options.Seed = f.openingPlies, f.inOrder, a.seed
	options.OpeningStart, options.Warn = f.openingStart, a.warn
	options.Jobs = a.gamesAtOnce(cmd)
	if options.Openings, err = a.rereadable(cmd.Context(), f.openings...); err != nil {
		return nil, err
	}
	if f.log != "" {
		if options.Log, err = a.openToAppend(f.log); err != nil {
			return nil, fmt.Errorf("--log: %w", err)
		}
	}
	if game, err = a.gameOfPlayers(cmd.Context(), options); err != nil {
		return nil, err
	}
	if game, err = a.withRules(cmd, game); err != nil {
		return nil, err
	}
	return game, a.generateOpenings(cmd.Context(), f.genfens, game, options)
}

// gamesAtOnce is --jobs if the user has set it anywhere, and otherwise zero, which
// lets the library allow for the players' threads.
func (a *app) gamesAtOnce(cmd *cobra.Command) int {
	if cmd.Flag("jobs").Changed || a.origins["jobs"] != "" {
		return a.jobs
	}
	return 0
}

// openToAppend returns a file that stays open until the command ends.
func (a *app) openToAppend(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err == nil {
		a.cleanups = append(a.cleanups, func() { _ = file.Close() })
	}
	return file, err
}
