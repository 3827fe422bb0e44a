package voice_test

import (
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

const (
	knights    = "startpos moves d2d4 e7e5 g1f3 a7a6"
	castlings  = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2"
	promotions = "8/P7/7k/8/8/8/1K6/R6r w - - 0 1"
	rooks      = "6k1/8/8/8/8/8/4K3/R6R w - - 0 1"
	bishops    = "startpos moves 7g7f 3c3d"
	golds      = "4k4/9/9/9/9/9/3G5/5G3/K2GG4 b GS 1"
)

func TestEnglish(t *testing.T) {
	game := chess.Game()
	dialogues{
		"e2e4": {"e4", "E4", "pawn e2 e4", "e2e4", "E2-E4.", "e to e for", "echo two echo four", "pond to e4",
			"e2 2 e4",
			"move the pawn from e2 to e4 please", "evil|e4", "e4|e5", "maybe e4>yes", "okay e4", "e4|d4>echo four"},
		"g1f3": {"knight f3", "night F3", "Nf3", "nf3", "♘f3", "knight to foxtrot tree", "knight 2 f3", "g1 f3",
			"knight f3|night", "knight>f3", "knight to f3 from g1"},
		"b2b4":        {"before", "B4", "bee four"},
		"f2f3":        {"f3"},
		"? a2a4 h2h4": {"84"},
		"? d2d4 e2e4": {"e4|d4", "e4|d4>yes", "e4|d4>banana"},
		"? e2e4":      {"don't play e4", "e4 unless", "not e4|e4", "e5|e4", "pawn takes e4", "e4 check", "e4|undo"},
		"? g1f3":      {"f3 knight"},
		"illegal":     {"e5", "knight f4", "queen e4", "castle", "e4 e2", "takes", "e3 e4", "e2 e4 queen"},
		"unknown":     {"", "bad", "yes", "what a nice queen", "e4 e5 e6", "undo|resign", "do not resign", "e9"},
		"undo":        {"undo", "take back", "Take it back, please"},
		"cancel":      {"e4|d4>cancel", "maybe e4>no"},
		"new":         {"new game"},
		"resign":      {"I resign"},
		"flip":        {"flip the board"},
		"repeat":      {"say again"},
	}.run(t, game, "en-US", "startpos")
	dialogues{
		"? b1d2 f3d2": {"knight d2", "Nd2", "knight to d2", "knight d2>d2", "knight d2>the one"},
		"b1d2": {"knight b d2", "Nbd2", "b1 knight to d2", "knight d2>the one on b1", "knight d2>b",
			"knight d2>the one on the left"},
		"f3d2": {"knight d2>from f3", "knight d2>three", "knight d2>the f one", "knight d2>the right one",
			"knight d2>knight F3 to D2"},
		"? b2b3":      {"knight d2>b3"},
		"? d4e5 f3e5": {"takes", "takes e5", "e5", "takes pawn"},
		"d4e5":        {"pawn takes", "d takes e5", "dxe5", "takes>pawn"},
		"f3e5":        {"knight takes pawn", "knight e5", "Nxe5"},
	}.run(t, game, "en-US", knights)
	dialogues{
		"e1g1":        {"castle kingside", "short castle", "O-O", "0-0", "king g1", "castle g1", "castle>king side"},
		"e1c1":        {"castles queen side", "long castle", "0-0-0", "castle>long"},
		"? e1c1 e1g1": {"castle"},
		"e5d6":        {"en passant", "pawn takes d6 en passant", "exd6"},
	}.run(t, game, "en-US", castlings)
	dialogues{
		"a7a8q":                     {"a8 queen", "a8=Q", "a7a8q", "pawn a8 promote to a queen", "a8>queen"},
		"a7a8n":                     {"a7 a8 night", "a8>knight", "a8>promote to knight"},
		"? a7a8b a7a8n a7a8q a7a8r": {"a8", "a7a8", "a8>yes"},
	}.run(t, game, "en-US", promotions)
	dialogues{"a1d1": {"rook a d1", "left rook d1"}, "illegal": {"rook b d1", "R2d1"}}.run(t, game, "en-US", rooks)
	dialogues{"illegal": {"e2 e4"}}.run(t, game, "en-US", "startpos moves e2e3 a7a6")
}

func TestPortuguese(t *testing.T) {
	game := chess.Game()
	dialogues{
		"e2e4": {"peão e2 e4", "pião e2 e4", "peão é 2 é 4", "peão e2004", "pião é 2.004", "peao e 2 e 4", "PeAoe2e4",
			"peAO e2e 4",
			"peão e dois mil e quatro", "peão de e2 para e4", "de e2 a e4", "é quatro", "peão e2 4>sim"},
		"d2d4":    {"peão de 4", "dê quatro"},
		"g1f3":    {"cavalo efe três", "Cf3", "Nf3", "o cavalo para a casa f3"},
		"? e2e4":  {"não peão e4", "peão e2 4"},
		"illegal": {"peão e2 e5", "bispo c4", "roque"},
		"? g1f3":  {"cavalo a f3"},
		"undo":    {"desfazer"},
		"cancel":  {"talvez e4>não"},
	}.run(t, game, "pt-BR", "startpos")
	dialogues{
		"b1d2": {"cavalo d2>o de b1", "cavalo b1 d2"}, "f3e5": {"cavalo toma e5", "cavalo come peão"},
	}.run(t, game, "pt-BR", knights)
	dialogues{"e1g1": {"roque pequeno", "rock curto", "roque do lado do rei"}, "e1c1": {"roque>grande"}}.run(t, game,
		"pt-BR", castlings)
	dialogues{"a7a8q": {"a8>rainha", "a8>a dama", "peão a8 vira dama"}, "a7a8r": {"a8 promove a torre"}}.run(t, game,
		"pt-BR", promotions)
	dialogues{
		"a1d1":             {"torre a d1", "Tad1", "Rad1", "torre d1>a de a1", "torre d1>a da esquerda"},
		"? a1e1 e2e1 h1e1": {"Re1"},
	}.run(t, game, "pt-BR", rooks)
}

func TestJapanese(t *testing.T) {
	game := shogi.Game()
	dialogues{
		"7g7f": {"ななろくふ", "7六歩", "▲７六歩", "七六歩", "76歩", "76 フ", "ﾅﾅﾛｸﾌ", "76分", "7時6分", "七十六歩", "76不", "ななろくほ", "7の六に歩",
			"7g7f", "7776", "7六歩(77)", "7七の歩を7六へ", "先手7六歩", "76>はい"},
		"2g2f":        {"にろくふ", "にーろくふ"},
		"? 4i5h 6i5h": {"5八金", "ごはちきん", "58均"},
		"4i5h":        {"5八金右", "5八金>右", "5八金>4九の金", "5八金>みぎのほう"},
		"6i5h":        {"ごーはちきんひだり", "5八金>左"},
		"? 7g7f":      {"76", "7六歩じゃない", "たぶん7六歩"},
		"? 2g2f 7g7f": {"7六歩|2六歩"},
		"illegal":     {"7五歩", "同銀", "5五角打", "7六歩成", "7六から7七", "7八金左"},
		"unknown":     {"こんにちは", "はい"},
		"undo":        {"待った"},
		"resign":      {"負けました"},
	}.run(t, game, "ja-JP", "startpos")
	dialogues{
		"? 8h2b 8h2b+": {"2二角"},
		"8h2b+":        {"2二角成", "ににかくなり", "22核なる", "2二角>成る", "2二角>はい", "8h2b+"},
		"8h2b":         {"2二角不成", "ににかくならず", "ににかくふなり", "2二角>成らない", "2二角>いいえ", "2二角>不成"},
	}.run(t, game, "ja-JP", bishops)
	dialogues{"3a2b": {"同銀", "同　銀", "どうぎん", "道銀", "2二同銀", "2二銀"}, "8b2b": {"同飛車"}, "? 3a2b 8b2b": {"同"}}.run(t, game,
		"ja-JP", bishops+" 8h2b+")
	dialogues{"B*4e": {"4五角", "4五角打", "よんごかくうち", "B*4e", "角を4五に打つ"}}.run(t, game, "ja-JP", bishops+" 8h2b+ 3a2b")
	dialogues{"6a5b": {"5二金右"}, "4a5b": {"5二金左"}}.run(t, game, "ja-JP", bishops+" 2g2f")
	dialogues{
		"5i5h": {"5八金直", "5八金上>すぐ"}, "4h5h": {"5八金寄", "58金夜", "5八金右"}, "6i5h": {"5八金左上"},
		"G*5h": {"5八金打"}, "6g6h": {"6八金引"}, "? 5i5h 6i5h": {"5八金上"},
	}.run(t, game, "ja-JP", golds)
	dialogues{
		"2d2c+": {"にさんふなり", "2三歩成"}, "2d2c": {"2三歩不成"}, "? 2d2c": {"2三不成"},
		"7d7c": {"7三成銀", "ななさんなりぎん"}, "6d7c+": {"7三銀成", "ななさんぎんなり"},
	}.run(t, game, "ja-JP", "4k4/9/9/2+SS3P1/9/9/9/9/4K4 b - 1")
}
