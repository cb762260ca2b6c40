package manual

import (
	"path/filepath"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/need"
)

func newLearner(t *testing.T) *reader {
	t.Helper()
	environment := need.Gymnasium(t)
	r := newReader(t, filepath.Join(environment, "bin"))
	r.env = append(r.env, "RL="+environment)
	return r
}

func TestAPolicyLearnsToBeatRandom(t *testing.T) {
	need.Long(t)
	t.Parallel()
	printed := newLearner(t).follow(source(t, "docs/student/learning.md"))
	expect(t, printed, `(?m)^\./learner +20 +(18|19|20) `)
}

func TestAClassIsGradedOnAGymnasiumEnvironment(t *testing.T) {
	t.Parallel()
	printed := newLearner(t).follow(source(t, "docs/teacher/learning-games.md"))
	expect(t, printed, `(?m)^ana +10 / 10 `)
}
