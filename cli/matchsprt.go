package cli

import (
	"github.com/spf13/cobra"
	"strings"

	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/selfplay"
)

// matchTestFlags holds --sprt and its companions.
type matchTestFlags struct {
	hypotheses, require string
	test                selfplay.SPRT
}

func addMatchTestFlags(cmd *cobra.Command) *matchTestFlags {
	f, flags := new(matchTestFlags), cmd.Flags()
	flags.StringVar(&f.hypotheses, "sprt", "",
		"test whether the lead is the first or the second of two Elo `values`, such as 0,5, "+
			"on the scale of --sprt-model")
	flags.StringVar(&f.test.Model, "sprt-model", "normalized", "the `scale` of --sprt: normalized or logistic")
	flags.Float64Var(&f.test.Alpha, "sprt-alpha", 0.05, "the `risk` of accepting the second value when the first holds")
	flags.Float64Var(&f.test.Beta, "sprt-beta", 0.05, "the `risk` of accepting the first value when the second holds")
	flags.StringVar(&f.require, "require", "", "exit with status 3 unless the test ends with this `verdict`: H0 or H1")
	return f
}

// sprt returns nil without --sprt.
func (a *app) sprt(cmd *cobra.Command, f *matchTestFlags) (*selfplay.SPRT, error) {
	if f.test.Alpha <= 0 || f.test.Beta <= 0 {
		return nil, usagef("--sprt-alpha and --sprt-beta must be above zero")
	}
	if f.require = strings.ToUpper(f.require); f.require != "" && f.require != "H0" && f.require != "H1" {
		return nil, usagef("--require %q: want H0 or H1", f.require)
	}
	test := f.test
	var err error
	if f.hypotheses != "" {
		test.Elo0, test.Elo1, err = stats.ParseHypotheses(f.hypotheses)
	}
	if err == nil {
		err = stats.SPRT{
			Elo0: test.Elo0, Elo1: test.Elo1, Alpha: test.Alpha, Beta: test.Beta, Model: stats.Model(test.Model),
		}.Validate()
	}
	if err != nil {
		return nil, usagef("--sprt: %w", err)
	}
	if f.hypotheses != "" {
		return &test, nil
	}
	for _, name := range []string{"sprt-model", "sprt-alpha", "sprt-beta"} {
		if cmd.Flag(name).Changed {
			a.warnf("--%s has no effect without --sprt", name)
		}
	}
	return nil, nil
}
