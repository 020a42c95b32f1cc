package dev.tacit.mpc.sparkjobs.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md for the two modules that are not in the command line's jar. */
class PackagingTest {
    private static final JavaClasses OURS = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.tacit.mpc.spark", "dev.tacit.mpc.sparkjobs");

    @Test
    void thePluginUsesOnlyTheCoresExportsAndNoOneOpensASocket() {
        classes()
                .that()
                .resideInAPackage("dev.tacit.mpc.spark..")
                .should()
                .onlyDependOnClassesThat()
                .haveNameMatching(
                        "(?!dev\\.tacit|picocli).*|dev\\.tacit\\.mpc\\.(spark\\..*|(spi\\.|kernel\\.)?[A-Z].*)")
                .check(OURS);
        noClasses()
                .that()
                .resideInAPackage("dev.tacit.mpc.sparkjobs..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("dev\\.tacit\\.mpc\\.(?!sparkjobs|genome|app\\.internal).*internal.*")
                .check(OURS);
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("io\\.netty.*|java\\.net\\.(Server)?Socket")
                .check(OURS);
    }

    @Test
    void noExportedSignatureShowsALibraryOrAnInternalType() {
        assertThat(OURS.stream()
                        .filter(type -> type.getPackageName().equals("dev.tacit.mpc.spark"))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(unit -> unit.getAllInvolvedRawTypes().stream()))
                .isNotEmpty()
                .noneMatch(type -> type.getName().matches("(com\\.google|scala|.*\\.internal)\\..*"));
    }

    @Test
    void theJarHasNothingUnderTheNamesOfSparkItsNettyOrItsGuava() throws IOException {
        try (ZipFile jar = new ZipFile(Clusters.ROOT.resolve("spark-jobs.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
                    .contains("dev/tacit/shaded/guava/hash/Hashing.class")
                    .noneMatch(name -> name.matches(
                            "(org/apache/(spark|hadoop)|scala|io/netty|com/google/common|com/fasterxml)/.*"));
        }
    }

    @Test
    void everyJobHasHelpWithAnExample() {
        assertThat(Main.commands().getSubcommands().keySet())
                .isNotEmpty()
                .allSatisfy(job -> assertThat(Commands.run(job, "--help").out())
                        .contains("spark-submit spark-jobs.jar " + job + " "));
    }
}
