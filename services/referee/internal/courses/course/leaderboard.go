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

// contender is a place, and what orders it.
type contender struct {
	*coursev1.Place
	merit float64
}

func (s *service) GetLeaderboard(ctx context.Context, request *coursev1.GetLeaderboardRequest) (*coursev1.GetLeaderboardResponse, error) {
	v, err := s.enterAssignment(ctx, request, reading)
	if err != nil {
		return nil, err
	}
	if !v.assignment.Leaderboard {
		return nil, status.Errorf(codes.NotFound, "%s has no leaderboard", v.assignment.Name)
	}
	sheet, err := v.classSheet(ctx)
	if err != nil {
		return nil, err
	}
	ladder, err := s.Store.Ranking(ctx, sheet.Revision, store.Ladder)
	if err != nil {
		return nil, err
	}
	response := &coursev1.GetLeaderboardResponse{MaxScore: v.rubric.Visible().CasePoints(), Ladder: v.rubric.Ladder() != nil}
	contenders := v.contenders(sheet, ladder.Cases, response.GetLadder())
	// Never by the roster's order, which would say who is who.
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

func (v *visit) contenders(sheet *marks.Sheet, ladder map[uint32]grading.Case, byLadder bool) (contenders []contender) {
	seen := map[string]bool{}
	for _, m := range sheet.Students {
		latest, has := sheet.Latest(m)
		party := sheet.Party(m)
		if !has || seen[party] {
			continue
		}
		seen[party] = true
		c := contender{&coursev1.Place{Pseudonym: v.pseudonym(party), VisibleScore: latest.VisibleScore}, latest.VisibleScore}
		if v.byStudent() {
			c.Yours = party == sheet.Party(v.member)
		} else if c.Student = m.Profile.ID; sheet.TeamOf(m) != "" {
			c.Student = m.Profile.Team
		}
		if byLadder {
			c.merit = unranked
		}
		for _, sub := range sheet.Work(m) { // the last to be played may be an older one
			if played, is := ladder[sub.ID]; is {
				c.merit, c.Ladder = played.Score, played.Explanation
			}
		}
		contenders = append(contenders, c)
	}
	return contenders
}

func (v *visit) pseudonym(party string) string {
	mac := hmac.New(sha256.New, v.course.Secret)
	fmt.Fprintf(mac, "%d/%s", v.assignment.ID, party)
	sum := mac.Sum(nil)
	pick := func(words string, n byte) string { all := strings.Fields(words); return all[int(n)%len(all)] }
	return fmt.Sprintf("%s %s %d", pick(colours, sum[0]), pick(animals, sum[1]), 1000+binary.BigEndian.Uint32(sum[2:])%9000)
}
