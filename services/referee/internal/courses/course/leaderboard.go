package course

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	colours = "Amber Azure Bronze Coral Crimson Ebony Golden Indigo Ivory Jade Lilac Ochre Olive Russet Silver Violet"
	animals = "Badger Bison Crane Falcon Gecko Heron Ibex Lynx Marten Orca Osprey Otter Puffin Raven Stoat Tapir"

	unranked = -1
)

// contender is a row of the leaderboard, with the value that the rows are sorted by.
type contender struct {
	*coursev1.Place
	merit float64
}

func (s *service) GetLeaderboard(
	ctx context.Context,
	request *coursev1.GetLeaderboardRequest,
) (*coursev1.GetLeaderboardResponse, error) {
	v, err := s.enterAssignment(ctx, request, reading)
	if err != nil {
		return nil, err
	}
	if !v.assignment.Leaderboard {
		return nil, status.Errorf(codes.NotFound, "%s has no leaderboard", v.assignment.Name)
	}
	class, err := v.loadClass(ctx)
	if err != nil {
		return nil, err
	}
	ladder, err := s.Store.Ranking(ctx, class.Revision, store.Ladder)
	if err != nil {
		return nil, err
	}
	response := &coursev1.GetLeaderboardResponse{
		MaxScore: v.rubric.Visible().CasePoints(),
		Ladder:   v.rubric.Ladder() != nil,
	}
	contenders := v.contenders(class, ladder.Cases, response.GetLadder())
	// Ties go by pseudonym, since the roster's order would give away who is who.
	slices.SortFunc(contenders, func(a, b contender) int {
		return cmp.Or(cmp.Compare(b.merit, a.merit), cmp.Compare(a.GetPseudonym(), b.GetPseudonym()))
	})
	for i, c := range contenders {
		if i > 0 && c.merit == contenders[i-1].merit {
			c.Rank = contenders[i-1].GetRank()
		} else if c.merit != unranked {
			c.Rank = uint32(i + 1)
		}
		response.Places = append(response.Places, c.Place)
	}
	return response, nil
}

func (v *visit) contenders(class *marks.Class, ladder map[uint32]grading.Case, byLadder bool) (contenders []contender) {
	seen := map[string]bool{}
	for _, m := range class.Students {
		latest, has := class.Latest(m)
		submitter := class.Submitter(m)
		if !has || seen[submitter] {
			continue
		}
		seen[submitter] = true
		place := &coursev1.Place{Pseudonym: v.pseudonym(submitter), VisibleScore: latest.VisibleScore}
		c := contender{Place: place, merit: latest.VisibleScore}
		switch {
		case v.byStudent():
			c.Yours = submitter == class.Submitter(v.member)
		case class.TeamOf(m) != "":
			c.Student = m.Profile.Team
		default:
			c.Student = m.Profile.ID
		}
		if byLadder {
			c.merit = unranked
		}
		// The ladder may not have played the latest submission yet. An older one then stands for it.
		for _, sub := range class.Work(m) {
			if result, played := ladder[sub.ID]; played {
				c.merit = result.Score
				c.Ladder = result.Explanation
			}
		}
		contenders = append(contenders, c)
	}
	return contenders
}

// pseudonym returns a name such as "Jade Otter 4821". It differs between assignments, and cannot
// be worked out without the course's secret.
func (v *visit) pseudonym(submitter string) string {
	mac := hmac.New(sha256.New, v.course.Secret)
	fmt.Fprintf(mac, "%d/%s", v.assignment.ID, submitter)
	sum := mac.Sum(nil)
	number := 1000 + binary.BigEndian.Uint32(sum[2:])%9000
	return fmt.Sprintf("%s %s %d", pickWord(colours, sum[0]), pickWord(animals, sum[1]), number)
}

func pickWord(words string, n byte) string {
	all := strings.Fields(words)
	return all[int(n)%len(all)]
}
