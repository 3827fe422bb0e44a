package cluster

import (
	"fmt"

	"github.com/sentei/sentei/internal/work"
)

// compareEngines returns an error unless each of a worker's engines is shown to be
// the coordinator's build of that name, and no other. The lists are equally long.
func compareEngines(ours, theirs []work.Engine) error {
	for i := range ours {
		for j := range i {
			if !sameBuild(ours[i], ours[j]) && sameBuild(theirs[i], theirs[j]) {
				return fmt.Errorf("it declares the same build as %s and as %s, where the coordinator has two; "+
					"give each --engine its own program", ours[j].Name, ours[i].Name)
			}
		}
	}
	for i, wanted := range ours {
		if err := compareEngine(wanted, theirs[i], ours); err != nil {
			return fmt.Errorf("its engine %s %w", wanted.Name, err)
		}
	}
	return nil
}

// sameBuild needs the signature too, since one wrapper may start different programs.
func sameBuild(a, b work.Engine) bool { return a.Content == b.Content && playAlike(a, b) }

func playAlike(a, b work.Engine) bool { return a.Identity == b.Identity && a.Signature == b.Signature }

func compareEngine(wanted, got work.Engine, ours []work.Engine) error {
	if sameBuild(wanted, got) {
		return nil
	}
	const copyIt = "give the worker a copy of the coordinator's program and files"
	for _, other := range ours {
		switch {
		case sameBuild(other, wanted):
		case got.Content == other.Content && got.Content != wanted.Content,
			got.Signature != "" && playAlike(got, other) && !playAlike(got, wanted):
			return fmt.Errorf("is the build that the coordinator calls %s; check which program each --engine names",
				other.Name)
		}
	}
	switch {
	case got.Identity != wanted.Identity:
		return fmt.Errorf("identifies as %s, and the coordinator's as %s; build it from the same source, "+
			"and give it the same files", printable(got.Identity, 300), wanted.Identity)
	case wanted.Signature == "":
		return fmt.Errorf("is not a copy of the coordinator's, and cannot be known by its search, "+
			"which does not repeat at a fixed depth; %s", copyIt)
	case got.Signature != wanted.Signature:
		return fmt.Errorf("searches differently from the coordinator's (%s at depth %d, against %s); "+
			"build it from the same source, or %s", printable(got.Signature, 60), wanted.Depth, wanted.Signature,
			copyIt)
	}
	for _, other := range ours {
		if !sameBuild(other, wanted) && other.Identity == wanted.Identity &&
			(other.Signature == wanted.Signature || other.Signature == "") {
			return fmt.Errorf("is not a copy of the coordinator's, and its search does not tell it from %s; "+
				"give each build an id name of its own, or %s", other.Name, copyIt)
		}
	}
	return nil
}
