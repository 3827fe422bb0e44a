package selfplay

import (
	"fmt"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

// header names the settings as the command line does.
func (m *match) header() (journal.Header, error) {
	h := journal.Header{Kind: matchlog.MatchKind}
	h.Add("game", m.game.Name)
	h.Add("seed", m.Seed)
	h.Add("gauntlet", unlessZero(m.Gauntlet))
	if m.handicap != nil {
		h.Add("handicap", m.handicap.text)
	}
	if t := m.SPRT; t != nil {
		h.Add("sprt", fmt.Sprintf("%g,%g", t.Elo0, t.Elo1))
		h.Add("sprt-model", t.Model)
		h.Add("sprt-alpha", t.Alpha)
		h.Add("sprt-beta", t.Beta)
	}
	if m.book != nil {
		h.Add("number of openings", len(m.book.lines))
	}
	m.describePlay(&h)
	for i, player := range m.Players {
		label := matchlog.PlayerLabel(i)
		h.Add(label, player.Name)
		h.Add(label+" limits", player.Limits)
		if err := player.describe(&h, label, m.game); err != nil {
			return h, err
		}
	}
	return h, nil
}

// header names the settings as the command line does.
func (t *tuner) header() (journal.Header, error) {
	m, h := t.match, journal.Header{Kind: matchlog.TuneKind}
	h.Add("game", m.game.Name)
	h.Add("seed", m.Seed)
	h.Add("schedule", t.schedule)
	m.describePlay(&h)
	for _, p := range t.params {
		matchlog.AddParam(&h, p)
	}
	h.Add("player limits", m.Players[0].Limits)
	err := m.Players[0].describe(&h, "player", m.game)
	return h, err
}

// describePlay adds the openings and the rules of play.
func (m *match) describePlay(h *journal.Header) {
	if m.book != nil {
		h.Add("openings", m.book.hash)
		h.Add("opening-plies", unlessZero(m.OpeningPlies))
		h.Add("openings-in-order", unlessZero(m.OpeningsInOrder))
	}
	r := m.referee
	h.Add("clock", map[bool]string{false: "wall", true: "cpu"}[r.cpuClock])
	h.Add("time-margin", r.timeMargin)
	h.Add("stall-limit", r.stallLimit)
	h.Add("resign-score", r.adjudication.ResignScore)
	h.Add("resign-moves", max(r.adjudication.ResignMoves, 0))
	h.Add("draw-score", r.adjudication.DrawScore)
	h.Add("draw-moves", max(r.adjudication.DrawMoves, 0))
	h.Add("draw-after", r.adjudication.DrawAfter)
	h.Add("max-plies", max(r.adjudication.MaxPlies, 0))
	for _, rule := range m.game.Rules {
		h.Add(rule.Name, m.game.ChosenRules()[rule.Name])
	}
}

// unlessZero turns a default into a setting that a header leaves out.
func unlessZero[T comparable](value T) any {
	var zero T
	if value == zero {
		return ""
	}
	return value
}
