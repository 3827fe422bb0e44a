package selfplay

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/selfplay/internal/referee"
)

// Saving says what saved games hold.
type Saving struct {
	// Event and Site are the tags of those names. An empty Event means "Sentei match".
	Event string `json:"event,omitempty"`
	Site  string `json:"site,omitempty"`
	// Notes lists what follows each move's score, depth and time, out of nodes, seldepth,
	// timeleft, latency, nps, hashfull, tbhits and pv. Nil means nodes. The one word
	// "none" leaves the moves bare, and the games with the fewest tags.
	Notes []string `json:"notes"`
	// NoteLines holds regular expressions. For each, the last line of an engine's search
	// that it matches is noted too.
	NoteLines []string `json:"note_lines,omitempty"`
}

// render sets the pair's Text, or Saved for Counted, or both for a folder too. It needs no lock.
func (m *match) render(e *matchlog.Entry) error {
	pair, err := e.Records(m.game)
	var text bytes.Buffer
	for i := 0; i < len(pair) && err == nil; i++ {
		if m.describe(&pair[i], e, i); m.Dir != "" || m.Counted == nil {
			err = records.Write(&text, m.game, pair[i])
		}
	}
	if err != nil {
		return fmt.Errorf("write pair %d: %w", e.Pair, err)
	}
	if e.Text = text.Bytes(); m.Counted != nil {
		e.Saved = pair
	}
	return nil
}

// describe gives game i its players, its tags and the notes that were asked for.
func (m *match) describe(record *games.Record, e *matchlog.Entry, i int) {
	tag := func(name, value string) {
		at := slices.IndexFunc(record.Tags, func(t games.Tag) bool { return t.Name == name })
		if value != "" && at >= 0 {
			record.Tags[at].Value = value
		} else if value != "" {
			record.Tags = append(record.Tags, games.Tag{Name: name, Value: value})
		}
	}
	players := m.playersOf(e, i)
	var limits [2]Limits
	for side, player := range players {
		record.Players[side], limits[side] = m.Players[player].Name, m.Players[player].Limits
	}
	round, _ := m.scoreboard.Locate(e.Pair)
	tag("Event", m.Saving.Event)
	tag("Site", m.Saving.Site)
	tag("Round", strconv.Itoa(m.openingsOf(round)[i]+1))
	controls := [2]string{timeControlTag(limits[0]), timeControlTag(limits[1])}
	// PGN's one tag has no form for two controls, but a word for unknown.
	tag("TimeControl", map[bool]string{true: controls[0], false: "?"}[controls[0] == controls[1]])
	if slices.Contains(m.Saving.Notes, referee.NoNotes) {
		record.Notes, record.Comments = nil, nil
		return
	}
	for side, l := range limits {
		name := cmp.Or(m.game.Display.Sides[side], [2]string{"First", "Second"}[side])
		if controls[0] != controls[1] {
			tag(name+"TimeControl", controls[side])
		}
		if l.Nodes > 0 || l.Depth > 0 || l.Byoyomi > 0 {
			tag(name+"Limits", l.String())
		}
		tag("Engine"+name+"Name", m.idNames[players[side]])
	}
	if times := e.Games[i].Times; times[0] > 0 {
		const layout = "2006-01-02T15:04:05 -0700"
		took := max(times[1]-times[0], 0)
		tag("GameDuration", fmt.Sprintf("%02d:%02d:%02d", took/3600, took/60%60, took%60))
		tag("GameStartTime", time.Unix(times[0], 0).UTC().Format(layout))
		tag("GameEndTime", time.Unix(times[1], 0).UTC().Format(layout))
	}
	tag("PlyCount", strconv.Itoa(len(record.Moves)))
	if m.Adjudication.Like != "" && protocol.Of(m.game) == protocol.UCI {
		// OpenBench tells an engine's faults apart by these words.
		words := map[games.Ending]string{games.IllegalMove: "illegal move", games.Stall: "stalled connection"}
		tag("Termination", words[record.Outcome.Ending])
	}
	if m.Saving.Notes != nil && !slices.Contains(m.Saving.Notes, referee.NodesNote) {
		for ply := range record.Notes {
			record.Notes[ply].Nodes = 0
		}
	}
}

// timeControlTag follows PGN, and fastchess for a time a move, which byoyomi is too.
func timeControlTag(l Limits) string {
	var perMove string
	if span := l.MoveTime + l.Byoyomi; span > 0 {
		perMove = Limits{Time: span}.TimeControl() + "/move"
	}
	switch {
	case l.Time == 0 && l.Increment == 0:
		return cmp.Or(perMove, "-")
	case perMove != "":
		return l.TimeControl() + ":" + perMove
	}
	return l.TimeControl()
}
