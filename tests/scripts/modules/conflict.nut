from "math" import min as pick, max as pick
// expect error: `pick` already means something else
