package selfplay

import (
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

// header names the settings as the command line does.
func (m *match) header() (journal.Header, error) {
	h := journal.Header{Kind: matchlog.MatchKind}
	h.Add("game", m.game.Name)
	h.Add("seed", m.Seed)
	h.Add("gauntlet", unlessZero(m.Gauntlet))
	h.Add("single-games", unlessZero(m.Order.Singles))
	h.Add("opening-repeats", unlessZero(m.Order.Repeats))
	h.Add("no-swap", unlessZero(m.Order.KeepSides))
	h.Add("reverse", unlessZero(m.Order.Reverse))
	if m.handicap != nil {
		h.Add("handicap", m.handicap.Text)
	}
	if t := m.SPRT; t != nil {
		h.Add("sprt", fmt.Sprintf("%g,%g", t.Elo0, t.Elo1))
		h.Add("sprt-model", t.Model)
		h.Add("sprt-alpha", t.Alpha)
		h.Add("sprt-beta", t.Beta)
	}
	if m.book != nil {
		h.Add("number of openings", len(m.book.Lines))
	}
	m.describePlay(&h)
	for i, player := range m.Players {
		label := matchlog.PlayerLabel(i)
		h.Add(label, player.Name)
		h.Add(label+" limits", player.Limits)
		if err := describePlayer(&h, label, player, m.game); err != nil {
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
	for _, p := range t.chosen.Params {
		matchlog.AddParam(&h, p)
	}
	h.Add("player limits", m.Players[0].Limits)
	err := describePlayer(&h, "player", m.Players[0], m.game)
	return h, err
}

// describePlayer adds a player's identity, with label before every name.
func describePlayer(h *journal.Header, label string, p PlayerSpec, game *games.Game) error {
	identity, err := p.Identity(game)
	for _, setting := range identity {
		h.Add(label+" "+setting.Key, setting.Value)
	}
	return err
}

// describePlay adds the openings and the rules of play.
func (m *match) describePlay(h *journal.Header) {
	if m.book != nil {
		h.Add("openings", m.book.Hash)
		h.Add("opening-plies", unlessZero(m.OpeningPlies))
		h.Add("openings-in-order", unlessZero(m.OpeningsInOrder))
		h.Add("opening-start", unlessZero(m.OpeningStart))
	}
	r := m.referee
	h.Add("clock", map[bool]string{false: "wall", true: "cpu"}[r.CPUClock])
	h.Add("time-margin", r.TimeMargin)
	h.Add("stall-limit", r.StallLimit)
	h.Add("resign-score", r.Adjudication.ResignScore)
	h.Add("resign-moves", max(r.Adjudication.ResignMoves, 0))
	h.Add("resign-one-sided", unlessZero(r.Adjudication.OneSided))
	h.Add("adjudicate-like", r.Adjudication.Like)
	h.Add("draw-score", r.Adjudication.DrawScore)
	h.Add("draw-moves", max(r.Adjudication.DrawMoves, 0))
	h.Add("draw-after", r.Adjudication.DrawAfter)
	h.Add("max-plies", max(r.Adjudication.MaxPlies, 0))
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
