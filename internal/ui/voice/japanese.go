package voice

import "strings"

func japanese() *tongue {
	kana := kanaReadings()
	square := func(p point) string { return kana.Replace(string([]rune{rune('9' - p.file), rune('9' - p.rank)})) }
	return &tongue{
		Language: Language{
			Tag: "ja-JP", Name: "日本語",
			Examples: []string{"ななろくふ", "同銀", "2二角成", "5五角打", "5八金右", "待った"},
			Prompts: Prompts{
				Listening: "指し手をどうぞ。", YouWin: "あなたの勝ちです。", YouLose: "あなたの負けです。",
				Draw: "引き分けです。", GameOver: "対局は終わりました。", NothingToUndo: "戻せる手がありません。",
			},
		},
		size: 9,
		pieces: map[string]string{
			"pawn": "ふ", "lance": "きょう", "knight": "けい", "silver": "ぎん", "gold": "きん", "bishop": "かく",
			"rook": "ひしゃ", "king": "ぎょく", "tokin": "ときん", "promoted-lance": "なりきょう",
			"promoted-knight": "なりけい", "promoted-silver": "なりぎん", "horse": "うま", "dragon": "りゅう",
		},
		words:    japaneseWords(),
		unspaced: true, squareFirst: true,
		// A synthesiser reads 7六歩 as "shichi roku ho", so it is given kana.
		say: func(b *board, o *option) string {
			marks := marksOf(b.notation(o))
			text := "どう"
			if !b.recaptures(o) {
				text = square(o.to)
			}
			if o.move.IsDrop() {
				marks = "打"
			}
			return text + " " + b.pieces[o.mover] + kana.Replace(marks)
		},
		retell: func(b *board, p phrase) string {
			text := "どう"
			if p.to.whole() {
				text = square(p.to)
			}
			if p.from.whole() {
				text = square(p.from) + " から " + text
			}
			return strings.TrimSpace(text+" "+b.pieces[p.mover]) + kana.Replace(marksSaid(p))
		},
		replies: replies{
			unknown: "指し手が聞き取れませんでした。", illegal: "「%s」と聞こえましたが、その手は指せません。",
			inCheck: "王手がかかっています。", try: "たとえば、%s、が指せます。", alternatively: "、または、",
			confirm: "%s、ですか？", choose: "%s、どれですか？", or: "、それとも、",
			many: "候補がいくつもあります。マスと駒を言ってください。", promotion: "成りますか？",
			check: "、おうて", mate: "、つみ",
			questions: map[Command]string{Resign: "投了しますか？", NewGame: "この対局をやめて、最初から始めますか？"},
			commands: map[Command]string{
				Undo: "手を戻しました。", Cancel: "取り消しました。", NewGame: "新しい対局です。",
				Resign: "投了しました。", Flip: "盤を反転しました。",
			},
		},
	}
}

// marksOf returns what follows the piece in a written move.
func marksOf(written string) string {
	head := strings.TrimRight(written, "左右直上引寄不成打(123456789)")
	return written[len(head):]
}

// marksSaid returns the marks that a phrase puts after its piece.
func marksSaid(p phrase) (marks string) {
	for _, mark := range []struct {
		role role
		text string
	}{
		{place, []string{"左", "", "右"}[p.place+1]}, {straight, "直"}, {motion, []string{"引", "寄", "上"}[p.motion+1]},
		{promote, "成"}, {decline, "不成"}, {drop, "打"},
	} {
		if p.said[mark.role] {
			marks += mark.text
		}
	}
	return marks
}

// kanaReadings reads a square's digits and the marks after a piece.
func kanaReadings() *strings.Replacer {
	return strings.NewReplacer(
		"1", "いち", "2", "にー", "3", "さん", "4", "よん", "5", "ごー", "6", "ろく", "7", "なな", "8", "はち", "9", "きゅう",
		"左", " ひだり", "右", " みぎ", "直", " すぐ", "上", " あがる", "引", " ひく", "寄", " よる",
		"不成", " ならず", "成", " なり", "打", " うつ", "(", " ", ")", "")
}

func japaneseWords() lexicon {
	l := lexicon{}
	// Both coordinates count down from First's near left corner.
	l.addSeries(number, 0, "9|九|きゅう|きゅ|く|急|球|級", "8|八|はち|はっ|蜂", "7|七|なな|しち|奈々", "6|六|ろく|ろっ|録",
		"5|五|ご|ごう|後|語|号", "4|四|よん|し", "3|三|さん|酸|産", "2|二|に|にい", "1|一|いち|いっ|位置")
	l.addNames(piece, map[string]string{
		"pawn":   "歩|歩兵|ふ|ふう|ふん|ぷ|ほ|分|府|不|負|布|符|部|風|譜",
		"lance":  "香|香車|きょう|きょ|きょうしゃ|やり|今日|京|強|教|強者",
		"knight": "桂|桂馬|けい|けいま|け|系|形|型|計|軽|k",
		"silver": "銀|銀将|ぎん|吟",
		"gold":   "金|金将|きん|均|筋|菌|禁",
		"bishop": "角|角行|かく|核|各|格|画|書く",
		"rook":   "飛|飛車|ひ|ひしゃ|日|比|費",
		"king":   "玉|王|玉将|王将|王様|ぎょく|おう|おうさま",
		"tokin":  "と|と金|ときん|都|途",
		"horse":  "馬|竜馬|龍馬|うま",
		"dragon": "竜|龍|竜王|龍王|りゅう|りゅ|流",

		"promoted-lance":  "成香|成り香|杏|なりきょう|なり香",
		"promoted-knight": "成桂|成り桂|圭|なりけい|なり桂",
		"promoted-silver": "成銀|成り銀|全|なりぎん|なり銀",
	})
	l.addRoles(map[role]string{
		// 76 is also written 七十六, or as a time of day.
		filler:   "の|に|へ|で|十|じゅう|時|です|ください|お願いします|先手|後手|せんて|ごて|のほう|の方",
		to:       "から|を",
		same:     "同|仝|同じく|どう|ど|おなじく|銅|道|動",
		promote:  "成|成り|成る|成ります|なり|なる|なります|也|鳴り|鳴る",
		decline:  "ならず|成らず|ふなり|ふせい|成らない|ならない|成りません|なりません|鳴らず",
		drop:     "打|打つ|打ち|うつ|うち|内|鬱|撃つ",
		straight: "直|直ぐ|すぐ|ちょく",
		check:    "王手|おうて|大手",
		mate:     "詰み|つみ",
		yes:      "はい|うん|ええ|そう|そうです",
		no:       "いいえ|いや|違う|違います|ちがう|じゃない|ではない|だめ",
	})
	for spellings, name := range map[string]string{"豆腐|同封": "pawn", "同郷": "lance", "統計|憧憬": "knight", "頭角": "bishop",
		"頭皮|逃避": "rook"} {
		l.add(spellings, token{role: same}, token{role: piece, name: name})
	}
	l.add("左|ひだり", token{role: place, n: -1})
	l.add("右|みぎ", token{role: place, n: 1})
	l.addSeries(motion, -1, "引|引く|引き|ひく|ひき|匹|下がる", "寄|寄る|寄り|よる|より|夜", "上|上がる|上がり|上る|あがる|あがり|うえ|行")
	l.addCommands(map[Command]string{
		Undo: "待った|まった|戻す|戻して|戻る|もどす|一手戻す", Cancel: "キャンセル|取り消し|とりけし|やめる",
		NewGame: "新しい対局|新規対局|最初から|はじめから", Resign: "投了|投了します|とうりょう|負けました|まけました|参りました",
		Flip: "反転|盤面反転|はんてん", Repeat: "もう一度|もういちど|もう一回",
	})
	return l
}
