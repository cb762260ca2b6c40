// Package grading plays an assignment's matches with a submission, and scores them.
//
// # From a submission to a mark
//
//	step                                          where
//	1. The teacher's files become cases, each     assignment.Read
//	   with its matches and its scale.
//	2. The student's files become a Submission,   Describe and Check (accept.go)
//	   which the assignment accepts or rejects.
//	3. Each match is played, unless the Store     Grader.Grade (grader.go), schedule.go,
//	   has its result already.                    results.go
//	4. Each case's results become points. Their   score.go, assignment/scoring.go
//	   sum is the Report's score.
//	5. The class tournament adds one more case.   Grader.Rank (tournament.go)
//	6. The report, lateness and the staff's       mark.Compute
//	   overrides become the mark.
//	7. The mark is shown and exported.            feedback, lms/gradebook
//
// Two callers take a submission through these steps. Package offline does it for
// `palestra grade`: begin at Job.Run. A hosted course does steps 2 to 5 in the server's package
// courses/gradequeue, and step 6 in courses/marks, each time that a mark is read.
//
// # Who is at fault
//
// A submission that fails gets a Report, which may have no points. Any other failure is
// an error and gives no mark, which is not a zero. Examples are a missing compiler, an
// opponent that crashes, and a result that a busy machine leaves in doubt (doubt.go).
//
// # The packages below this one
//
//	assignment  reads and checks assignment.yaml and hidden.yaml
//	late        says what lateness costs
//	overrides   reads a teacher's corrections
//	mark        computes the final mark
//	feedback    writes a report as a page, as text, or as another platform's result file
//	statement   shows a task's Markdown as safe HTML
//	courseapi   has what a hosted course's server and its clients agree on
//	offline     grades a download of submissions into a folder
//	preview     tries an assignment on built-in agents, for `palestra assignment check`
//	handout     packs an assignment for students, Gradescope or Classroom 50
//
// This package does no I/O of its own: a batch.Player plays the matches, and a Store
// keeps their results.
package grading
