package voice

func portuguese() *tongue {
	speech := algebraicSpeech{
		to: "para", takes: "captura", promotes: "promove a",
		castles: "roque", short: "roque pequeno", long: "roque grande",
	}
	return &tongue{
		Language: Language{
			Tag: "pt-BR", Name: "Português (Brasil)",
			Examples: []string{"peão e2 e4", "cavalo f3", "bispo captura c6", "roque pequeno", "e8 promove a dama",
				"desfazer"},
			Prompts: Prompts{
				Listening: "Diga o seu lance.", YouWin: "Você venceu.", YouLose: "Você perdeu.",
				Draw: "A partida terminou empatada.", GameOver: "A partida terminou.",
				NothingToUndo: "Não há lance para desfazer.",
			},
		},
		size: 8,
		pieces: map[string]string{
			"pawn": "peão", "knight": "cavalo", "bishop": "bispo", "rook": "torre", "queen": "dama", "king": "rei",
		},
		words:       portugueseWords(),
		falseFriend: "R", // rei
		say:         speech.say, retell: speech.retell,
		replies: replies{
			unknown: "Não reconheci nenhum lance ou comando.", illegal: "Entendi “%s”, que não é permitido aqui.",
			inCheck: "O rei está em xeque.", try: "Tente %s.", alternatively: ", ou ",
			confirm: "Você quis dizer %s?", choose: "Qual deles: %s?", or: ", ou ",
			many: "Há vários lances assim. Qual peça, e qual casa?", promotion: "Promover a qual peça?",
			check: ", xeque", mate: ", xeque-mate",
			questions: map[Command]string{Resign: "Quer abandonar a partida?",
				NewGame: "Deixar esta partida e começar outra?"},
			commands: map[Command]string{
				Undo: "Lance desfeito.", Cancel: "Cancelado.", NewGame: "Nova partida.",
				Resign: "Você abandonou.", Flip: "Tabuleiro virado.",
			},
		},
	}
}

func portugueseWords() lexicon {
	l := algebraicWords()
	// "Dois e quatro" comes back as 2004 or "dois mil e quatro": the thousand is the file e.
	l.addSeries(file, 0, "há|ah", "bê", "cê|se", "dê", "eh|eco|00|mil e", "efe", "gê|jê", "agá")
	l.addSeries(rank, 0, "um|uma", "dois|duas", "três", "quatro", "cinco", "seis|meia", "sete", "oito")
	l.addNames(piece, map[string]string{
		"pawn": "peão|pião|peões|piao|pinhão", "knight": "cavalo|cavalos|c", "bishop": "bispo|bispos|visto",
		"rook": "torre|torres|t", "queen": "dama|damas|rainha|d", "king": "rei|reis|hey|r",
	})
	l.addRoles(map[role]string{
		filler: "o|meu|minha|por favor|mover|mova|move|jogar|jogue|joga|vai|em|na|no|com|casa|a casa|coluna|linha|" +
			"fileira|que está|a que está|a da|do|da",
		from:    "de|desde",
		to:      "para|pra|até",
		takes:   "captura|capturar|toma|tomar|come|comer|pega|por|xis",
		passant: "de passagem|an passant|em passant",
		promote: "promove|promover|promovendo|promoção|vira|igual|promove a|promover a|promovendo a|promoção a|" +
			"promove para|promover para|promoção para",
		castle: "roque|rock|rocar|fazer roque|fazer o roque",
		check:  "xeque|cheque|check",
		mate:   "mate|xeque-mate|cheque-mate|xequemate",
		yes:    "sim|isso|isso mesmo|confirmo|confirmar|certo|ok",
		no:     "não|nunca|errado",
	})
	// These are files too, so "cavalo a f3" is confirmed unless a knight is on the a-file.
	l.add("a|e", token{role: link, n: 1})
	l.add("a torre", token{role: piece, name: "rook"})
	l.add("a dama|a rainha", token{role: piece, name: "queen"})
	l.add("a de", token{role: from})
	l.addNames(wing, map[string]string{
		shortCastling: "pequeno|curto|menor|lado do rei|ala do rei",
		longCastling:  "grande|longo|maior|lado da dama|ala da dama",
	})
	l.add("esquerda", token{role: place, n: -1})
	l.add("direita", token{role: place, n: 1})
	l.addCommands(map[Command]string{
		Undo:    "desfazer|desfaz|desfazer lance|voltar|volta|voltar lance|voltar jogada",
		Cancel:  "cancelar|cancela|nenhum",
		NewGame: "novo jogo|nova partida|recomeçar|reiniciar", Resign: "desisto|desistir|abandono|abandonar|eu desisto",
		Flip: "virar tabuleiro|virar o tabuleiro|girar tabuleiro|girar o tabuleiro", Repeat: "repetir|repita|repete",
	})
	return l
}
