import { NoticeView } from "../charts/Notice";
import type { Notice } from "../engine/api";

export function Notices({ notices }: { notices: Notice[] | undefined }) {
  return (
    <>
      {notices?.map((notice, i) => (
        <NoticeView key={i} notice={notice} />
      ))}
    </>
  );
}
