package revision

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/player/protocol"
)

// benchLine is a count after "Bench:", or a long one after the bare word: "bench 12" tells a depth.
var benchLine = regexp.MustCompile(`(?im)\bbench(?:[ \t]*[:=][ \t]*(?:[\d,]+ *-> *)?(\d[\d,]*)|[ \t]+(\d[\d,]{4,}))` +
	`(?:\.?(?:\s|$)|[)\]])`)

// statedBench returns the last bench count in a commit's message, or zero.
func statedBench(message string) (count uint64) {
	for _, match := range benchLine.FindAllStringSubmatch(message, -1) {
		count, _ = strconv.ParseUint(strings.ReplaceAll(match[1]+match[2], ",", ""), 10, 63)
	}
	return count
}

// runBench returns zeros for an engine without the command, unless its result is required.
func runBench(ctx context.Context, program string, required bool) (nodes, nps uint64, err error) {
	patience := time.Minute
	if required {
		patience = 15 * time.Minute
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var output tail
	command := exec.Command(program, "bench")
	command.Dir, command.Stdout, command.Stderr = filepath.Dir(program), &output, &output
	// An engine that ignores its arguments waits for commands.
	command.Stdin = strings.NewReader("quit\n")
	err = protocol.RunTool(limited, command)
	nodes, nps = parseBench(output.lines(100))
	switch {
	case ctx.Err() != nil:
		return 0, 0, ctx.Err()
	case err == nil && nodes > 0:
		return nodes, nps, nil
	case !required:
		return 0, 0, nil
	case limited.Err() != nil:
		err = fmt.Errorf("it has not ended in %v", patience)
	case err == nil:
		err = errors.New(`it printed no line such as "123456 nodes 1000000 nps"`)
	}
	return 0, 0, fmt.Errorf("%s bench: %w\n%s", program, err, output.lines(10))
}

var (
	thousands  = regexp.MustCompile(`\d(,\d{3})+\b`)
	benchWord  = regexp.MustCompile(`[a-z]+|\d+(\.\d+)?`)
	benchTerms = strings.NewReplacer("nodes/second", "nps", "nodes/sec", "nps", "nodes/s", "nps",
		"nodes per second", "nps", "nodes searched", "nodes")
)

// parseBench returns the last node count and speed in an engine's output.
func parseBench(output string) (nodes, nps uint64) {
	output = thousands.ReplaceAllStringFunc(output, func(n string) string { return strings.ReplaceAll(n, ",", "") })
	for line := range strings.Lines(benchTerms.Replace(strings.ToLower(output))) {
		words := benchWord.FindAllString(line, -1)
		for label, into := range map[string]*uint64{"nodes": &nodes, "nps": &nps} {
			if n, found := numberOf(label, words); found {
				*into = n
			}
		}
	}
	return nodes, nps
}

// numberOf returns the number beside a label. Where both sides have one, the line's
// last word tells "5 nodes 7 nps" from "nodes 5 nps 7".
func numberOf(label string, words []string) (uint64, bool) {
	number := func(at int) (uint64, bool) {
		if at < 0 || at >= len(words) {
			return 0, false
		}
		whole, _, _ := strings.Cut(words[at], ".")
		n, err := strconv.ParseUint(whole, 10, 63)
		return n, err == nil
	}
	at, side := slices.Index(words, label), -1
	if at < 0 {
		return 0, false
	}
	if _, endsInNumber := number(len(words) - 1); endsInNumber {
		side = 1
	}
	if n, found := number(at + side); found {
		return n, true
	}
	return number(at - side)
}
