package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/pooling"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/selfplay"
)

func (a *app) statsCommand() *cobra.Command {
	var counts, first string
	var mixed bool
	cmd := &cobra.Command{
		Use:   "stats [FOLDER | RECORDS...]",
		Short: "Give the statistics of pair counts, a match's folder or game records",
		Long: `Gives Elo, normalised Elo, the likelihood of superiority and an SPRT, as match
does. It reads counts of pairs, the folder of a match, even a running one, or the
games of any runner that plays each opening twice with the colours swapped.`,
		Example: `  sentei stats --pentanomial 48,910,2104,1032,66 --sprt 0,5
  sentei stats runs/margin
  sentei stats fastchess.pgn --first new --sprt 0,3 --sprt-model logistic`,
		Args: cobra.ArbitraryArgs,
	}
	cmd.Flags().StringVar(&counts, "pentanomial", "", "the five `counts` of pairs: LL,LD,EVEN,DW,WW")
	cmd.Flags().StringVar(&first, "first", "", "give the result of two players from the side of this `name`")
	cmd.Flags().BoolVar(&mixed, "pool", false, "count games together although they seem to be of different experiments")
	test := addMatchTestFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		sprt, err := a.sprt(cmd, test)
		if err != nil {
			return err
		}
		var result selfplay.MatchResult
		switch {
		case (counts == "") == (len(paths) == 0):
			return usagef("give either --pentanomial LL,LD,EVEN,DW,WW, or a match's folder or game records")
		case counts != "":
			pairs, err := stats.ParsePentanomial(counts)
			if err != nil {
				return usagef("--pentanomial: %w", err)
			}
			result.Pairing = selfplay.NewPairing(pairs)
		default:
			if result, err = a.readResult(cmd.Context(), paths, mixed); err != nil {
				return err
			}
		}
		if result.Pairing == nil && (sprt != nil || first != "") {
			return usagef("--sprt and --first apply to two players, and there are %d", len(result.Ratings))
		}
		if sprt != nil && first == "" && result.Unordered {
			return usagef("the games do not tell whether %q or %q is under test; name it with --first",
				result.Players[0].Name, result.Players[1].Name)
		}
		if first != "" {
			if result.Pairing, err = pairingFromSideOf(first, result.Pairing); err != nil {
				return err
			}
		}
		if sprt != nil {
			if err := result.Test(*sprt); err != nil {
				return err
			}
		}
		if test.require != "" && (result.Pairing == nil || result.SPRT == nil) {
			return usagef("--require needs a test, such as --sprt 0,5")
		}
		a.require(test, result)
		if a.json && result.Err() != nil {
			return result.Err()
		}
		err = cmp.Or(result.Err(), checkFair(result))
		return errors.Join(err, a.print(result, func(w io.Writer) { fmt.Fprint(w, result) }))
	}
	return cmd
}

// readResult reads a match's journal, or else tallies game records.
func (a *app) readResult(ctx context.Context, paths []string, mixed bool) (result selfplay.MatchResult, err error) {
	paths = pooling.Distinct(paths)
	if _, err := os.Stat(filepath.Join(paths[0], journal.FileName)); err == nil && len(paths) == 1 {
		return selfplay.ReadMatchContext(ctx, paths[0])
	}
	if paths, err = a.rereadable(ctx, paths...); err != nil {
		return result, err
	}
	game, err := a.game(clues{records: paths})
	if err != nil {
		return result, err
	}
	bar, options := a.progress("reading", "KiB"), a.recordOptions()
	defer bar.Finish()
	pool := pooling.New(mixed)
	var files []string
	bad, warn := 0, options.OnSkip
	options.OnSkip = func(fault *records.Fault) { bad++; warn(fault) }
	options.Progress, options.OnFile = bar.Update, func(name string) { files = append(files, name); pool.Open(name) }
	result, leftOut, err := selfplay.TallyContext(ctx, game, pool.Filter(records.Read(ctx, game, paths, options)))
	if _, refused := errors.AsType[pooling.MixedError](err); refused {
		return result, usageError{err}
	}
	if err == nil && pool.Duplicates > 0 {
		a.warnf("left out the games that an earlier file had: %d", pool.Duplicates)
	}
	if err == nil && leftOut > 0 {
		a.warnf("left out the games that are unfinished or have no colour-swapped partner: %d", leftOut)
	}
	if err != nil {
		return result, err
	}
	return result, cmp.Or(checkBadGames(bad, result), checkSourcesFair(ctx, files))
}

// checkBadGames allows one bad game, as at the end of a file that is being written,
// or one in a hundred. More may be all the losses of a player that moves illegally.
func checkBadGames(bad int, result selfplay.MatchResult) error {
	counted := 0
	if result.Pairing != nil {
		counted = result.Games
	}
	for i := range result.Pairings {
		counted += result.Pairings[i].Games
	}
	if bad <= max(1, counted/100) {
		return nil
	}
	return fmt.Errorf("%d games are bad and %d count, so the result could turn on what is missing; "+
		"mend the bad games, or remove them", bad, counted)
}

// checkSourcesFair asks the journal beside a match's games, since they do not show their limits.
func checkSourcesFair(ctx context.Context, files []string) error {
	for _, file := range files {
		if !strings.HasPrefix(filepath.Base(file), "games.") {
			continue
		}
		if source, err := selfplay.ReadMatchContext(ctx, filepath.Dir(file)); err == nil && checkFair(source) != nil {
			return fmt.Errorf("%s: %w", file, checkFair(source))
		}
	}
	return ctx.Err()
}

// pairingFromSideOf returns the pairing with that player first.
func pairingFromSideOf(name string, p *selfplay.Pairing) (*selfplay.Pairing, error) {
	switch {
	case len(p.Players) < 2:
		return nil, usagef("--first needs games or a folder: counts name no players")
	case name == p.Players[0].Name:
		return p, nil
	case name != p.Players[1].Name:
		return nil, usagef("--first %q: the players are %q and %q", name, p.Players[0].Name, p.Players[1].Name)
	}
	return p.Reversed(), nil
}
