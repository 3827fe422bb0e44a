package voice

import (
	"slices"
	"strings"
	"sync"

	"github.com/sentei/sentei/games"
)

// tongue is all that is known of one language for one family of games.
type tongue struct {
	Language
	// size is the board's width and height.
	size int
	// pieces holds the word to speak for each piece, by KindInfo.Name.
	pieces map[string]string
	words  lexicon
	// unspaced is set where words are not written apart.
	unspaced bool
	// squareFirst is set where a move names its square and then its piece, and
	// the piece is never left out.
	squareFirst bool
	// falseFriend starts a move of the game's notation that means another piece
	// in this language.
	falseFriend string
	say         func(b *board, o *option) string
	// retell says what a phrase was taken to mean, though no legal move fits it.
	retell  func(b *board, p phrase) string
	replies replies
}

// replies are the sentences of an Understanding.
type replies struct {
	// illegal takes the phrase, and try the moves that alternatively joins.
	unknown, illegal, inCheck string
	try, alternatively        string
	// confirm and choose take the moves, which or joins.
	confirm, choose, or string
	many, promotion     string
	check, mate         string
	commands            map[Command]string
	// questions holds those of the commands that end a game.
	questions map[Command]string
}

var tongues = sync.OnceValue(func() []*tongue { return []*tongue{english(), portuguese(), japanese()} })

func (t *tongue) knows(game *games.Game) bool {
	if game.Files != t.size || game.Ranks != t.size || len(game.Kinds) != len(t.pieces)+1 {
		return false
	}
	return !slices.ContainsFunc(game.Kinds[1:], func(kind games.KindInfo) bool { return t.pieces[kind.Name] == "" })
}

// tongueFor ignores a tag's region. Without a match only notation is understood.
func tongueFor(game *games.Game, tag string) *tongue {
	for _, t := range tongues() {
		if strings.EqualFold(primarySubtag(t.Tag), primarySubtag(tag)) && t.knows(game) {
			return t
		}
	}
	return &tongue{say: (*board).notation, replies: englishReplies()}
}

func primarySubtag(tag string) string {
	primary, _, _ := strings.Cut(tag, "-")
	return primary
}
