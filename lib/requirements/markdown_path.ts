export const isMarkdownPath = (path: string): boolean => /\.(?:md|markdown|mdx|mdc)$/i.test(path);
