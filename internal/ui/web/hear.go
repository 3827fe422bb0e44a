package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/voice"
)

// Bounds on what one utterance may bring.
const (
	mostAlternatives = 20
	mostPhraseBytes  = 500
)

type hearRequest struct {
	gameRequest
	// Alternatives are what the recogniser heard, best first, or the typed text.
	Alternatives []string `json:"alternatives"`
	// Pending holds the candidates of the question that is being answered.
	Pending []string `json:"pending"`
	// Unconfirmed is the command that was asked about instead.
	Unconfirmed voice.Command `json:"unconfirmed"`
}

// heard has a move, a command or candidates, or else only a reply.
type heard struct {
	Move       string        `json:"move"`
	Command    voice.Command `json:"command"`
	Candidates []string      `json:"candidates"`
	Reply      string        `json:"reply"`
	// Choices are the candidates, or the legal moves that a refusal offers.
	Choices []moveView `json:"choices"`
	// Unconfirmed is a command that waits for a yes.
	Unconfirmed voice.Command `json:"unconfirmed"`
}

func (s *Server) hear(_ context.Context, r hearRequest) (heard, error) {
	if len(r.Alternatives) > mostAlternatives ||
		slices.ContainsFunc(r.Alternatives, func(a string) bool { return len(a) > mostPhraseBytes }) {
		return heard{}, fmt.Errorf("a phrase may have %d alternatives of %d bytes at most", mostAlternatives,
			mostPhraseBytes)
	}
	game, record, err := s.load(r.gameRequest)
	if err != nil {
		return heard{}, err
	}
	p := record.Final()
	var pending []games.Move
	for _, m := range p.Moves(games.All, nil) {
		if slices.Contains(r.Pending, p.FormatMove(m)) {
			pending = append(pending, m)
		}
	}
	var u voice.Understanding
	if r.Unconfirmed != "" {
		u = voice.Confirm(game, p, r.Language, r.Alternatives, r.Unconfirmed)
	} else {
		u = voice.Understand(game, p, r.Language, r.Alternatives, pending)
	}
	h := heard{Command: u.Command, Candidates: []string{}, Choices: []moveView{}, Reply: u.Reply}
	over := record.Outcome.Result != games.Undecided
	if over && (u.Kind != voice.Commanded || u.Command == voice.Resign) {
		h.Command, h.Reply = "", "The game is over."
		for _, language := range voice.Languages(game) {
			if language.Tag == r.Language {
				h.Reply = language.Prompts.GameOver
			}
		}
		return h, nil
	}
	if u.Question != "" && !over && (u.Command == voice.Resign || len(record.Moves) > 0) {
		h.Command, h.Unconfirmed, h.Reply = "", u.Command, u.Question
	}
	if u.Kind == voice.Moved {
		h.Move = p.FormatMove(u.Move)
	}
	for _, m := range u.Candidates {
		h.Candidates = append(h.Candidates, p.FormatMove(m))
	}
	for _, m := range slices.Concat(u.Candidates, u.Hints) {
		h.Choices = append(h.Choices, viewMove(game, p, m))
	}
	return h, nil
}

// sayLast returns a record's last move in words, or "" if there are none for it.
func sayLast(game *games.Game, record games.Record, language string) string {
	if len(record.Moves) == 0 || language == "" {
		return ""
	}
	last := record.Moves[len(record.Moves)-1]
	record.Moves = record.Moves[:len(record.Moves)-1]
	if p := record.Final(); p.Legal(last) {
		return voice.Say(game, p, language, last)
	}
	return ""
}
