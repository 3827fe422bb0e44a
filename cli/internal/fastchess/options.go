package fastchess

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// lacking returns the options that are refused, each with the reason or a way out.
func lacking() map[string]string {
	const tablebases = "games are not adjudicated by tablebases"
	return map[string]string{
		"-tb": tablebases, "-tbpieces": tablebases, "-tbignore50": tablebases, "-tbadjudicate": tablebases,
		"-debug":           "-log file=FILE keeps the engines' traffic",
		"-check-mate-pvs":  "--compliance ENGINE checks an engine's variations",
		"-show-latency":    "-pgnout latency=true notes it for every move",
		"-strict":          "warnings never end a match",
		"-crc32":           "saved games get no checksum",
		"-engines":         "conf=NAME reads engines.json in the working folder",
		"-outcomeinterval": "\"sentei stats\" counts the endings of saved games",
		"-resultformat":    "the table of ratings has one form",
	}
}

const keptRun = "--out FOLDER keeps a run, and the same command goes on with it"

func (t *translator) options() map[string]option {
	handshake := one(number(1, func(n int) { t.handshake = max(t.handshake, n) }))
	return map[string]option{
		"-engine": func(words []string) error { t.engines = append(t.engines, words); return nil },
		"-each":   func(words []string) error { t.each = append(t.each, words...); return nil },
		"-quick":  t.quick,
		"-variant": one(choice(map[string]func(){
			"standard": nil, "fischerandom": func() { t.chess960 = true }, "shogi": t.sets("game", "shogi"),
		})),

		"-rounds":  one(number(1, func(n int) { t.rounds = n })),
		"-games":   one(number(1, func(n int) { t.games = n })),
		"-repeat":  t.repeatOption,
		"-noswap":  bare(func() { t.noSwap = true }),
		"-reverse": bare(t.sets("reverse", true)),
		"-tournament": one(choice(map[string]func(){
			"roundrobin": nil, "round-robin": nil, "gauntlet": t.sets("gauntlet", true),
		})),
		"-seeds":    one(only("1")),
		"-wait":     one(number(0, func(n int) { t.set("pause", fmt.Sprint(n, "ms")) })),
		"-openings": t.openings,
		"-bookmode": one(only("ram")),
		"-srand": one(func(text string) error {
			if _, err := strconv.ParseUint(text, 10, 64); err != nil {
				return fmt.Errorf("want a whole number from 0, found %q", text)
			}
			return t.text("seed")(text)
		}),
		"-sprt": t.sprt,

		"-draw":   t.drawOption,
		"-resign": t.resignOption,
		"-maxmoves": one(number(0, func(n int) {
			if t.set("max-plies", 2*n); n == 0 {
				t.set("max-plies", -1)
			}
		})),

		"-concurrency": one(number(-t.Cores+1, func(n int) {
			if t.set("jobs", n); n <= 0 {
				t.set("jobs", t.Cores+n)
			}
		})),
		"-use-affinity": bare(t.sets("affinity", true)),
		"-recover":      bare(func() { t.recover = true }),
		"-startup-ms":   handshake, "-ucinewgame-ms": handshake, "-ping-ms": handshake,
		// These ask for what is always so: any number of games at once, and warnings that
		// keep out of the lines that scripts read.
		"-force-concurrency": bare(func() {}), "-testEnv": bare(func() {}),

		"-pgnout": t.pgnout,
		"-epdout": func(words []string) error { return t.output("positions", ".epd", words, keys{}) },
		"-event":  t.phrase("event"), "-site": t.phrase("site"),
		"-output": keys{"format": choice(map[string]func(){
			string(Fastchess): t.sets("lines", Fastchess), string(Cutechess): t.sets("lines", Cutechess),
		})}.read,
		"-report":         keys{"penta": only("true")}.read,
		"-ratinginterval": one(number(0, func(n int) { t.set("rating-interval", n) })),
		"-scoreinterval":  one(number(0, func(n int) { t.set("score-interval", n) })),
		"-log":            t.log,
		"-autosaveinterval": one(func(text string) error {
			if text != "0" {
				return refused(keptRun)(text)
			}
			return nil
		}),
		"-config": keys{
			"file": refused(keptRun), "discard": only("true"), "stats": only("false"),
			"outname": func(name string) error { return t.warn("-config: " + name + " is not written; " + keptRun) },
		}.read,
	}
}

func (t *translator) sets(flag string, value any) func() { return func() { t.set(flag, value) } }

func (t *translator) text(flag string) value {
	return func(text string) error { t.set(flag, text); return nil }
}

func (t *translator) phrase(flag string) option {
	return func(words []string) error { return t.text(flag)(strings.Join(words, " ")) }
}

func (t *translator) warn(message string) error {
	t.Warnings = append(t.Warnings, message)
	return nil
}

func (t *translator) repeatOption(words []string) error {
	if len(words) == 0 {
		words = []string{"2"}
	}
	return one(number(1, func(n int) {
		if t.runner == Fastchess {
			t.games = n
		} else {
			t.repeat = n
		}
	}))(words)
}

func (t *translator) openings(words []string) error {
	t.set("openings-in-order", true)
	err := keys{
		"file": t.text("openings"),
		// A file's content shows its format.
		"format": only("epd", "pgn", "sfen", "csa", "kif"),
		"order": choice(map[string]func(){
			"sequential": nil, "random": func() { delete(t.flags, "openings-in-order") },
		}),
		"plies":  number(1, func(n int) { t.set("opening-plies", n) }),
		"start":  number(1, func(n int) { t.set("opening-start", n) }),
		"policy": only("round", "default"),
	}.read(words)
	if err == nil && !t.has("openings") {
		return errors.New("it needs file=FILE")
	}
	return err
}

func (t *translator) sprt(words []string) error {
	if t.runner == Cutechess {
		t.set("sprt-model", "logistic")
	}
	var bounds [2]string
	bound := func(i int) value { return func(text string) error { bounds[i] = text; return nil } }
	err := keys{
		"elo0": bound(0), "elo1": bound(1), "alpha": t.text("sprt-alpha"), "beta": t.text("sprt-beta"),
		"model": choice(map[string]func(){
			"normalized": t.sets("sprt-model", "normalized"), "logistic": t.sets("sprt-model", "logistic"),
		}),
	}.read(words)
	if t.set("sprt", bounds[0]+","+bounds[1]); err == nil && slices.Contains(bounds[:], "") {
		return errors.New("it needs elo0= and elo1=")
	}
	return err
}

func (t *translator) drawOption(words []string) error {
	t.draw = true
	return keys{
		"movenumber": number(0, func(n int) { t.set("draw-after", 2*n) }),
		"movecount":  number(1, func(n int) { t.set("draw-moves", n) }),
		// Theirs is the largest score that is level, and ours the least that is not.
		"score": number(0, func(n int) { t.set("draw-score", n+1) }),
	}.read(append([]string{"movenumber=0", "movecount=1", "score=0"}, words...))
}

func (t *translator) resignOption(words []string) error {
	t.resign = true
	return keys{
		"movecount": number(1, func(n int) { t.set("resign-moves", n) }),
		"score":     number(0, func(n int) { t.set("resign-score", max(n, 1)) }),
		"twosided":  boolean(func(on bool) { t.set("resign-one-sided", !on) }),
	}.read(append([]string{"movecount=1", "score=0", "twosided=false"}, words...))
}

// output reads the option for games or positions. Cutechess gives it a bare file name.
func (t *translator) output(kind, extension string, words []string, own keys) error {
	t.set(kind+"-out", t.Now.Format("fastchess_20060102_150405")+extension)
	own["file"], own["append"] = t.text(kind+"-out"), t.appends(kind)
	if len(words) > 0 {
		if key, _, _ := strings.Cut(words[0], "="); key == words[0] || strings.ContainsAny(key, `./\`) {
			words = append([]string{"file=" + words[0]}, words[1:]...)
		}
	}
	return own.read(words)
}

func (t *translator) appends(kind string) value {
	return boolean(func(on bool) {
		if !on {
			t.add("overwrite", kind)
		}
	})
}

func (t *translator) pgnout(words []string) error {
	// Only finished games are ever saved, which is what "fi" asks for.
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "fi" })
	if at := slices.Index(words, "min"); at > 0 {
		words[at] = "min=true"
	}
	minimal := false
	own := keys{
		"notation": only("san"), "min": boolean(func(on bool) { minimal = on }),
		"match_line": func(text string) error { t.add("note-lines", text); return nil },
	}
	for _, note := range []string{"nodes", "seldepth", "nps", "hashfull", "tbhits", "pv", "timeleft", "latency"} {
		own[note] = boolean(func(on bool) {
			if t.notes = slices.DeleteFunc(t.notes, func(old string) bool { return old == note }); on {
				t.notes = append(t.notes, note)
			}
		})
	}
	err := t.output("games", ".pgn", words, own)
	if t.set("notes", strings.Join(t.notes, ",")); minimal {
		t.set("notes", "none")
		delete(t.flags, "note-lines")
	}
	return err
}

func (t *translator) log(words []string) error {
	if !slices.Contains(words, "engine=true") || slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "level=")
	}) {
		_ = t.warn("-log: at any level the file holds the engines' traffic; warnings go to standard error")
	}
	err := keys{
		"file": t.text("log"), "append": t.appends("log"), "engine": only("true", "false"),
		"level": only("trace", "info", "warn", "err", "fatal"), "compress": only("false"), "realtime": only("true"),
	}.read(words)
	if err == nil && !t.has("log") {
		return errors.New("it needs file=FILE")
	}
	return err
}

// quick stands for the options of a usual test.
func (t *translator) quick(words []string) error {
	t.rounds, t.games, t.recover = 25000, 2, true
	t.set("jobs", max(1, t.Cores-2))
	t.set("lines", Cutechess)
	err := keys{
		"cmd": func(text string) error {
			t.engines = append(t.engines, []string{"cmd=" + text, "name=" + text, "tc=10+0.1"})
			return nil
		},
		"book": t.text("openings"),
	}.read(words)
	if err == nil && (len(t.engines) != 2 || !t.has("openings")) {
		return errors.New("it needs cmd=ENGINE twice, and book=FILE")
	}
	return errors.Join(err, t.drawOption([]string{"movenumber=30", "movecount=8", "score=8"}))
}
