package voice

func english() *tongue {
	speech := algebraicSpeech{
		to: "to", takes: "takes", promotes: "promotes to",
		castles: "castles", short: "castles kingside", long: "castles queenside",
	}
	return &tongue{
		Language: Language{
			Tag: "en-US", Name: "English",
			Examples: []string{"knight f3", "pawn e2 e4", "bishop takes c6", "castle kingside", "e8 promote to queen",
				"undo"},
			Prompts: Prompts{
				Listening: "Say your move.", YouWin: "You win.", YouLose: "You lose.",
				Draw: "The game is drawn.", GameOver: "The game is over.",
				NothingToUndo: "There is nothing to take back.",
			},
		},
		size: 8,
		pieces: map[string]string{
			"pawn": "pawn", "knight": "knight", "bishop": "bishop", "rook": "rook", "queen": "queen", "king": "king",
		},
		words: englishWords(),
		say:   speech.say, retell: speech.retell,
		replies: englishReplies(),
	}
}

func englishReplies() replies {
	return replies{
		unknown: "I found no move or command in that.", illegal: "I understood “%s”, which is not legal here.",
		inCheck: "The king is in check.", try: "Try %s.", alternatively: ", or ",
		confirm: "Did you mean %s?", choose: "Which one: %s?", or: ", or ",
		many: "Several moves fit. Which piece, and which square?", promotion: "Promote to which piece?",
		check: ", check", mate: ", checkmate",
		questions: map[Command]string{Resign: "Do you want to resign?",
			NewGame: "Leave this game and start a new one?"},
		commands: map[Command]string{
			Undo: "Taken back.", Cancel: "Cancelled.", NewGame: "New game.", Resign: "You resign.",
			Flip: "Board turned.",
		},
	}
}

func englishWords() lexicon {
	l := algebraicWords()
	l.addSeries(file, 0, "ay|hey|eh", "be|bee", "see|sea|cee", "dee", "ee", "ef|eff|if", "gee|jee", "aitch|age")
	l.addSeries(rank, 0, "one|won", "two|to|too", "three|tree|free", "four|for|fore", "five", "six|sicks", "seven",
		"eight|ate")
	for n := range 8 {
		l.add("the "+string(rune('a'+n))+" one", token{role: file, n: n})
	}
	l.add("before", token{role: file, n: 1}, token{role: rank, n: 3})
	l.add("defy", token{role: file, n: 3}, token{role: rank, n: 4})
	// Both "a four" and "h four" come back as 84.
	for n := range 8 {
		for _, f := range []int{0, 7} {
			l.add("8"+string(rune('1'+n)), token{role: file, n: f}, token{role: rank, n: n})
		}
	}
	l.addNames(piece, map[string]string{
		"pawn": "pawn|pawns|pond|porn|prawn|paun|pon|palm", "knight": "knight|knights|night|nights|nite|horse",
		"bishop": "bishop|bishops", "rook": "rook|rooks|rock|ruck|brook|brooke|route",
		"queen": "queen|queens|quinn", "king": "king|kings",
	})
	l.addRoles(map[role]string{
		filler:  "the|the one|my|please|move|moves|play|go|goes|on|at|with|square|file|rank|and|um|uh",
		from:    "from",
		to:      "to|onto",
		link:    "2|two|too",
		takes:   "takes|take|taking|captures|capture|capturing",
		passant: "on passant|en passent|in passing",
		promote: "promote|promotes|promoting|promotion|equals|promote to|promotes to|promoting to|" +
			"promote to a|promotes to a|promoting to a",
		castle: "castle|castles|castling",
		check:  "check|czech",
		mate:   "mate|checkmate|check mate",
		yes:    "yes|yeah|yep|correct|that's right|confirm|ok|okay",
		no:     "no|nope|not|don't|do not|never|wrong",
	})
	l.addNames(wing, map[string]string{
		shortCastling: "short|kingside|king side|king's side", longCastling: "long|queenside|queen side|queen's side",
	})
	l.add("left", token{role: place, n: -1})
	l.add("right", token{role: place, n: 1})
	l.add("left one", token{role: place, n: -1}, token{role: filler})
	l.add("right one", token{role: place, n: 1}, token{role: filler})
	l.addCommands(map[Command]string{
		Undo:    "undo|take back|takeback|take it back|take that back|go back",
		Cancel:  "cancel|never mind|nevermind|neither",
		NewGame: "new game|start over|restart", Resign: "resign|I resign|I give up",
		Flip: "flip|flip board|flip the board|turn the board", Repeat: "repeat|say again|say that again",
	})
	return l
}
