// Prints file, name, line and end line of each declaration that the Kotlin compiler's parser finds. Paths come on stdin.
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiComment;
import java.nio.file.*;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.psi.*;

class KotlinOutline {
	public static void main(String[] arguments) throws Exception {
		System.setProperty("idea.home.path", System.getProperty("java.io.tmpdir"));
		var application = KotlinCoreApplicationEnvironment.Companion.create(
			Disposer.newDisposable(), KotlinCoreApplicationEnvironmentMode.Production.INSTANCE);
		application.registerFileType(org.jetbrains.kotlin.idea.KotlinFileType.INSTANCE, "kt");
		application.registerParserDefinition(new org.jetbrains.kotlin.parsing.KotlinParserDefinition());
		var project = new KotlinCoreProjectEnvironment(Disposer.newDisposable(), application).getProject();
		for (var path : new String(System.in.readAllBytes()).split("\n")) {
			var text = Files.readString(Path.of(path)).replace("\r\n", "\n");
			for (var member : new KtPsiFactory(project, false).createFile(text).getDeclarations()) print(path, text, member);
		}
		System.exit(0);
	}

	static void print(String path, String text, KtDeclaration declaration) {
		var name = declaration instanceof KtSecondaryConstructor constructor ? constructor.getConstructorKeyword()
			: declaration instanceof KtNamedDeclaration named ? named.getNameIdentifier() : null;
		if (name != null) {
			// The parser counts a comment or a separator after a declaration as part of it.
			var last = declaration.getLastChild();
			while (last instanceof PsiComment || last.getText().matches("\\s*|[,;]")) last = last.getPrevSibling();
			var line = lineAt(text, name.getTextRange().getStartOffset());
			System.out.println(path + "\t" + name.getText() + "\t" + line + "\t" + lineAt(text, last.getTextRange().getEndOffset()));
		}
		if (!(declaration instanceof KtClassOrObject type)) return;
		for (var parameter : type.getPrimaryConstructorParameters()) if (parameter.hasValOrVar()) print(path, text, parameter);
		for (var member : type.getDeclarations()) print(path, text, member);
	}

	static long lineAt(String text, int offset) {
		return text.chars().limit(offset).filter(character -> character == '\n').count() + 1;
	}
}
